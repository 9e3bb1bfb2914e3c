import gzip
import json
import os
import shutil
import subprocess
import sys
import urllib.request
from pathlib import Path

import pytest

from browser.driving import SEVEN
from inkdigit.errors import InkError
from inkdigit.host.site import decoders, downloads
from inkdigit.host.site.build import build_site
from inkdigit.host.site.cache import read_tree
from inkdigit.host.site.downloads import Pin, download
from inkdigit.host.site.packages import PACKAGES

CHECKOUT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """How to run the command from a built wheel, away from the checkout, with only the downloads cached."""
    home = tmp_path_factory.mktemp("installed")
    pip = [sys.executable, "-m", "pip", "--quiet"]
    subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", home, CHECKOUT], check=True)
    [wheel] = home.glob("*.whl")
    subprocess.run(
        [*pip, "install", "--no-deps", "--no-compile", "--target", home / "lib", wheel], check=True
    )
    pins = [pin for module in (downloads, decoders) for pin in vars(module).values() if isinstance(pin, Pin)]
    for pin in (*pins, *(package.pin for package in PACKAGES.values())):
        folder = download(pin).parent
        shutil.copytree(folder, home / "cache" / "build" / folder.name)
    variables = {**os.environ, "PYTHONPATH": str(home / "lib"), "INKDIGIT_CACHE": str(home / "cache")}
    return {"cwd": home, "env": variables, "text": True}


def inkdigit(installed, *arguments):
    return [installed["cwd"] / "lib" / "bin" / "inkdigit", *arguments]


def test_an_installed_wheel_builds_the_same_bytes_from_scratch(installed, site, tmp_path):
    where = subprocess.check_output([sys.executable, "-c", "import inkdigit; print(inkdigit)"], **installed)
    assert str(installed["cwd"]) in where
    subprocess.run(inkdigit(installed, "build", tmp_path / "a folder"), check=True, **installed)
    ours, theirs = read_tree(site), read_tree(tmp_path / "a folder")
    assert [name for name in ours | theirs if ours.get(name) != theirs.get(name)] == []


def test_an_installed_wheel_reads(installed, tmp_path):
    (tmp_path / "ink.json").write_text(json.dumps({"strokes": SEVEN}))
    line = subprocess.check_output(inkdigit(installed, "read", "--json", tmp_path / "ink.json"), **installed)
    assert json.loads(line)["text"] == "7"


def test_an_installed_wheel_serves_on_loopback(installed):
    with subprocess.Popen(
        inkdigit(installed, "serve", "--port=0"), stdout=subprocess.PIPE, **installed
    ) as server:
        try:
            url = server.stdout.readline().split()[-1]
            assert url.startswith("http://127.0.0.1:")
            with urllib.request.urlopen(url + "inkdigit.js") as response:
                assert response.headers["Content-Type"] == "text/javascript"
        finally:
            server.terminate()


def test_no_file_falls_into_a_hosts_trap(site):
    files = read_tree(site)
    assert (site / ".nojekyll").exists()
    assert not [name for name in files if name.endswith((".mjs", ".wasm", ".gz")) or "/_" in f"/{name}"]
    assert max(map(len, files.values())) < 25 * 2**20


def test_the_site_carries_the_terms_of_what_it_bundles(site):
    terms = (site / "licences.txt").read_text(encoding="utf-8")
    for name in ("inkdigit", "Mozilla Public License", "PYTHON SOFTWARE FOUNDATION", "NumPy", "Emscripten"):
        assert name in terms
    for name in ("MiniLZ4", "stackframe", "error-stack-parser", "hiwire", "def trim_glue", "idb@"):
        assert name in terms
    for card in (CHECKOUT / "models").rglob("*.json"):
        assert all(data in terms for data in json.loads(card.read_bytes())["training_data"])


def test_a_crlf_checkout_builds_the_same_site(site, tmp_path):
    web = read_tree(CHECKOUT / "web")
    web |= {
        name: web[name].replace(b"\n", b"\r\n") for name in web if name.endswith((".js", ".html", ".css"))
    }
    assert build_site(tmp_path, web=web)["sw.js"] == (site / "sw.js").read_bytes()


def test_the_archives_name_no_system(site):
    contents = [path.read_bytes() for path in site.glob("assets/*.bin")]
    assert {content[9] for content in contents if content.startswith(b"\x1f\x8b")} == {255}


def test_only_what_reading_needs_is_in_the_start_up_tier(site):
    def names(pattern):
        packs = [gzip.decompress(path.read_bytes()) for path in site.glob(f"assets/{pattern}")]
        return " ".join(name for pack in packs for name, _ in json.loads(pack.partition(b"\n")[0]))

    start_up, lazy = names("*-start-*"), names("*-lazy-*")
    assert "inkdigit/reader.pyc" in start_up
    assert "models/cnn.npz" in start_up
    for part in ("inkdigit/picture/", "inkdigit/teaching/", "_umath_linalg.cpython"):
        assert part in lazy
        assert part not in start_up
    assert "inkdigit/host/" not in start_up + lazy


def test_a_script_that_imports_what_is_not_there_stops_the_build(tmp_path):
    web = read_tree(CHECKOUT / "web") | {"app/new.js": b'export { nothing } from "./main.js";'}
    with pytest.raises(InkError, match='"nothing" is not exported'):
        build_site(tmp_path, web=web)
    assert list(tmp_path.iterdir()) == []
