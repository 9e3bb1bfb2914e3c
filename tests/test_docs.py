import doctest
import re
import shlex
from importlib import import_module
from pathlib import Path

import pytest

from inkdigit.host.cli.main import main

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(doc, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", doc.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL
    )


@pytest.mark.parametrize("doc", [doc for doc in PAGES if blocks(doc, "python")], ids=lambda doc: doc.name)
def test_python_examples_run(doc, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for block in blocks(doc, "python"):
        exec(compile(block, doc.name, "exec"), names)


def test_docstring_examples_run():
    package = ROOT / "pycore"
    paths = [path for path in package.rglob("*.py") if ">>> " in path.read_text(encoding="utf-8")]
    modules = [import_module(".".join(path.relative_to(package).with_suffix("").parts)) for path in paths]
    results = [doctest.testmod(module) for module in modules]
    assert sum(result.attempted for result in results) > 0
    assert sum(result.failed for result in results) == 0


def test_the_commands_in_the_docs_are_accepted(monkeypatch):
    lines = [line for doc in PAGES for block in blocks(doc, "sh") for line in block.splitlines()]
    commands = [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("inkdigit ")]
    assert commands
    for command in commands:
        monkeypatch.setattr(f"inkdigit.host.cli.{command[0]}.run", lambda _: 0)
        assert main(command) == 0


@pytest.mark.parametrize("doc", PAGES, ids=lambda doc: doc.name)
def test_links_lead_somewhere(doc):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", doc.read_text(encoding="utf-8")):
        path = doc.parent / target if target else doc
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w-]", "", heading.lower().replace(" ", "-")) for heading in headings
            ]
