"""The npm package, installed from its tarball: in Vite and React, in webpack, on a CDN and in Node."""

import re
import shutil
import subprocess
from io import BytesIO
from pathlib import Path

import pytest
from playwright.sync_api import expect

from browser.driving import FOUR, SEVEN, draw, wait_for_value
from browser.test_hosts import running
from inkdigit.host.cli.main import main
from picture.pictures import written
from sheets.documents import pdf_of

ROOT = Path(__file__).parents[2]
TOOLS = ROOT / "node_modules"
VITE = ["node", TOOLS / "vite" / "bin" / "vite.js"]
PAD = '<ink-digit id="pad"></ink-digit>'


def run(folder, program, *arguments):
    return subprocess.check_output([shutil.which(program), *arguments], cwd=folder, text=True).strip()


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    """A project with the tarball installed. React and the bundlers are found in the folder above."""
    home = tmp_path_factory.mktemp("npm")
    assert main(["build", "--npm", str(home / "package")]) == 0
    tarball = run(home, "npm", "pack", "--silent", "./package")
    (home / "node_modules").symlink_to(TOOLS, target_is_directory=True)
    app = shutil.copytree(Path(__file__).with_name("react-app"), home / "app")
    (app / "package.json").write_text('{"type": "module"}')
    run(app, "npm", "install", "--offline", "--no-audit", "--no-fund", home / tarball)
    manual = (ROOT / "docs" / "javascript.md").read_text(encoding="utf-8")
    [recipe] = re.findall("```jsx(.*?)```", manual, re.DOTALL)
    (app / "amount.jsx").write_text(recipe)
    return app


def check_lazy_parts(page):
    """Another model, a PDF and a TIFF, which need more scripts, assets and workers."""
    script = """async ([strokes, ...files]) => {
      const { read, readPages } = await load();
      const texts = [(await read(strokes, { model: "mlp" })).text];
      for (const file of files) {
        const blob = new Blob([Uint8Array.from(file, (letter) => letter.charCodeAt(0))]);
        for await (const { text, error } of readPages(blob)) texts.push(error ?? text);
      }
      return texts;
    }"""
    written("52").save(tiff := BytesIO(), "TIFF")
    files = [content.decode("latin-1") for content in (pdf_of("407"), tiff.getvalue())]
    assert page.evaluate(script, [FOUR, *files]) == ["4", "407", "52"]


def check_react_app(page, url):
    page.goto(url)
    draw(page, SEVEN, "ink-digit")
    expect(page.locator("#root output")).to_have_text("7")
    check_lazy_parts(page)


def test_vites_dev_server(page, app):
    with running(lambda port: [*VITE, app, "--host=127.0.0.1", f"--port={port}", "--strictPort"]) as url:
        check_react_app(page, url)


def test_a_vite_build_under_the_strict_policy(page, app, serve):
    run(app, *VITE, "build", "--base=./", "--outDir=vite")
    check_react_app(page, serve(app / "vite").url)


def test_a_webpack_build(page, app, serve):
    (app / "plain.js").write_text('import { load } from "inkdigit"; globalThis.load = load;')
    build = """import webpack from "webpack";
    const options = { mode: "production", entry: "./plain.js", optimization: { minimize: false } };
    webpack({ ...options, performance: false }, (_, run) => console.log(run.toString("errors-warnings")));"""
    assert run(app, "node", "--input-type=module", "--eval", build) == "webpack compiled successfully"
    (app / "dist" / "index.html").write_text(f'<!doctype html><script defer src="main.js"></script>{PAD}')
    page.goto(serve(app / "dist").url)
    draw(page, SEVEN)
    wait_for_value(page, "7")
    check_lazy_parts(page)


def test_from_a_cdns_folder_with_the_assets_elsewhere(page, app, serve, tmp_path):
    package, cors = app / "node_modules" / "inkdigit", {"Access-Control-Allow-Origin": "*"}
    cdn, mirror = serve(package, cors), serve(package, cors)
    for name, options in (("plain", ""), ("moved", f'{{ assets: "{mirror.url}assets" }}')):
        script = f'import {{ load }} from "{cdn.url}inkdigit.js"; load({options}); globalThis.load = load;'
        (tmp_path / f"{name}.html").write_text(f'<!doctype html>{PAD}<script type="module">{script}</script>')
    host = serve(tmp_path, {})
    page.goto(host.url + "moved.html")
    draw(page, SEVEN)
    wait_for_value(page, "7")
    assert [path for path in cdn.requests if "/assets/" in path] == []
    page.goto(host.url + "plain.html")
    check_lazy_parts(page)


def test_a_server_can_import_it(app):
    script = 'import { load } from "inkdigit"; console.log(typeof load);'
    assert run(app, "node", "--input-type=module", "--eval", script) == "function"


def test_the_recipe_has_types(app):
    wrong = '// @ts-expect-error\nexport const wrong = <ink-digit alphabet="greek" />;'
    recipe = (app / "amount.jsx").read_text()
    (app / "typed.tsx").write_text(f'import type {{}} from "inkdigit/react";{recipe}{wrong}')
    options = ["--noEmit", "--strict", "--jsx", "react-jsx", "--module", "preserve", "--types", "react"]
    assert run(app, "node", TOOLS / "typescript" / "bin" / "tsc", *options, "typed.tsx") == ""
