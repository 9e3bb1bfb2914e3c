"""The front door. Needs only Python 3.11+ and Node 20+, and sets up the rest in .venv and node_modules.

python build.py serve [--host] [--port N]   build the site and serve it
python build.py build DIR                   build the site into a folder
python build.py test [pytest options]       run the linters and the tests, browser included
python build.py lint                        run the linters alone
python build.py benchmark --data DIR        time inkdigit beside its peers
python build.py release                     put the wheel, the npm tarball and a zip of the site in dist/
python build.py setup                       only install what the tests need
"""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = str(ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))


def run(*command: str, folder: Path | None = ROOT) -> None:
    """Run a command, and stop with its status if it fails."""
    executable = shutil.which(command[0]) or sys.exit(f"{command[0]} was not found; please install it.")
    if status := subprocess.call([executable, *command[1:]], cwd=folder):
        sys.exit(status)


def once(stamp: Path, recipes: list[str], *command: str) -> None:
    """Run an installer, unless it has succeeded since its recipes last changed."""
    contents = b"".join((ROOT / name).read_bytes() for name in recipes)
    version = hashlib.sha256(bytes(ROOT) + contents).hexdigest()  # A moved checkout needs installing again.
    if not stamp.exists() or stamp.read_text() != version:
        print("Setting up:", *command, flush=True)
        run(*command)
        stamp.write_text(version)


def install_package(extras: str = "") -> None:
    if not (ENVIRONMENT / "created").exists():
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")  # as `python -m venv` does
        (ENVIRONMENT / "created").touch()
    pip = (PYTHON, "-m", "pip", "install", "--quiet", "--constraint=.ci/constraints.txt")
    recipes = ["pyproject.toml", ".ci/constraints.txt"]
    once(ENVIRONMENT / f"installed{extras}", recipes, *pip, "--editable", f".{extras}")


def install_checkers() -> None:
    install_package("[test]")
    once(ROOT / "node_modules" / ".installed", ["package-lock.json"], "npm", "ci", "--no-audit", "--no-fund")


def install_browser() -> None:
    """Find a Chromium, or install Playwright's, or the system's where that cannot be downloaded."""
    if os.environ.get("INKDIGIT_CHROMIUM") or shutil.which("chromium"):
        return
    can_use_apt = shutil.which("apt-get") and os.geteuid() == 0
    playwright = [PYTHON, "-m", "playwright", "install", "--no-shell", "chromium"]
    if subprocess.call(playwright) == 0:
        if can_use_apt:
            run(PYTHON, "-m", "playwright", "install-deps", "chromium")
    elif can_use_apt:
        run("apt-get", "update", "-qq")
        run("apt-get", "install", "-qqy", "chromium")
    else:
        sys.exit("No browser could be installed. Put chromium on the path, or name one in INKDIGIT_CHROMIUM.")


def lint() -> None:
    run(PYTHON, "-m", "ruff", "check")
    run(PYTHON, "-m", "ruff", "format", "--check")
    run(PYTHON, "-m", "mypy")
    if (ROOT / ".importlinter").exists():
        run(str(Path(PYTHON).with_name("lint-imports")), "--no-cache")
    run("npm", "run", "--silent", "lint")
    if shutil.which("actionlint"):  # .ci/run installs it.
        run("actionlint")


def release() -> None:
    dist = ROOT / "dist"
    run(PYTHON, "-m", "pip", "wheel", "--quiet", "--no-deps", f"--wheel-dir={dist}", ".")
    with tempfile.TemporaryDirectory() as scratch:
        site, package = Path(scratch, "site"), Path(scratch, "package")
        run(PYTHON, "-m", "inkdigit", "build", str(site))
        run(PYTHON, "-m", "inkdigit", "build", "--npm", str(package))
        run("npm", "pack", "--silent", str(package), folder=dist)
        version = json.loads((package / "package.json").read_bytes())["version"]
        shutil.make_archive(str(dist / f"inkdigit-{version}-site"), "zip", site)


def run_inkdigit(*arguments: str) -> None:
    command = [PYTHON, "-m", "inkdigit", *arguments]
    if os.name == "posix":
        os.execv(PYTHON, command)  # So that stopping this process stops the server.
    run(*command, folder=None)


def main(arguments: list[str]) -> None:
    command, *options = arguments or ["--help"]
    if command in ("serve", "build"):
        install_package()
        run_inkdigit(*arguments)
    elif command == "test":
        install_checkers()
        install_browser()
        lint()
        run(PYTHON, "-m", "pytest", *options)
    elif command == "lint":
        install_checkers()
        lint()
    elif command == "benchmark":
        install_package("[benchmark]")
        install_browser()
        run(PYTHON, str(ROOT / "benchmarks" / "run.py"), *options, folder=None)
    elif command == "release":
        install_package()
        release()
    elif command == "setup":
        install_checkers()
        install_browser()
    else:
        print(__doc__)
        sys.exit(0 if command in ("-h", "--help") else 2)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("inkdigit needs Python 3.11 or later.")
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
