"""The built folder on real servers, on someone else's page, and as a wheel in stock Pyodide."""

import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from browser.driving import PATIENCE_SECONDS, SEVEN, draw, wait_for_state, wait_for_value
from browser.hosts import STRICT_POLICY
from inkdigit.glyph.model import model_names, shipped_model
from inkdigit.host.site.cache import write_tree
from inkdigit.host.site.downloads import NUMPY, PYODIDE, Pin, download, npm_files

GUIDE = Path(__file__).parents[2] / "docs" / "hosting.md"
MICROPIP = Pin("micropip==0.11.1", "768de165adb8e66906039d8fec4127a57f522dfdf8e6fbff877a4616941ecfd3")


@contextmanager
def running(command_for_port):
    """Run a server on a free port, and give its address."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with subprocess.Popen(command_for_port(port), stderr=subprocess.DEVNULL) as server:
        try:
            for _ in range(PATIENCE_SECONDS * 10):
                with socket.socket() as probe:
                    if server.poll() is not None or probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}/"
        finally:
            server.terminate()


@pytest.fixture(scope="module")
def web_root(site):
    """A folder that any user may read, as nginx's workers must, with the site in a/b/."""
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(site, Path(folder, "a", "b")).chmod(0o755)
        Path(folder).chmod(0o755)
        yield Path(folder)


def check_reads_and_goes_offline(page, url):
    page.goto(url)
    draw(page, SEVEN)
    wait_for_value(page, "7")
    assert wait_for_state(page, "/ready|failed/.test(state.offline)")["offline"] == "ready"


def test_pythons_own_server(page, web_root):
    command = [sys.executable, "-m", "http.server", "--bind=127.0.0.1", f"--directory={web_root}"]
    with running(lambda port: [*command, str(port)]) as url:
        check_reads_and_goes_offline(page, url + "a/b")


def test_nginx_with_its_stock_configuration(page, web_root, program, tmp_path):
    nginx, stock = program("nginx"), Path("/etc/nginx")
    if not (stock / "sites-available" / "default").exists():
        pytest.skip("needs Debian's nginx package")

    def command(port):
        # Only the places change: where it listens, what it serves and where it writes.
        server = (stock / "sites-available" / "default").read_text().replace("/var/www/html", str(web_root))
        server = re.sub(r"listen \[::\].*", "", server).replace("listen 80", f"listen 127.0.0.1:{port}")
        main = (stock / "nginx.conf").read_text().replace("include /etc/nginx/sites-enabled/*;", server)
        (tmp_path / "nginx.conf").write_text(re.sub("/run|/var/log/nginx", str(tmp_path), main))
        return [nginx, "-c", tmp_path / "nginx.conf", "-g", "daemon off;"]

    with running(command) as url:
        check_reads_and_goes_offline(page, url + "a/b/")


def test_the_guide_gives_the_policy_that_the_tests_run_under():
    assert STRICT_POLICY in GUIDE.read_text(encoding="utf-8")


def test_pads_on_another_origin_share_one_worker_and_register_nothing(page, site, serve, tmp_path):
    library = serve(site, {"Access-Control-Allow-Origin": "*"})
    origin = library.url.removesuffix("/some/where/")
    [policy] = re.findall("default-src.*https://cdn.example.*", GUIDE.read_text(encoding="utf-8"))
    pads = "".join(f'<ink-digit id="pad{index}"></ink-digit>' for index in range(81))
    script = f'<script type="module" src="{library.url}inkdigit.js"></script>'
    (tmp_path / "index.html").write_text(f"<!doctype html>{script}{pads}")
    page.goto(serve(tmp_path, {"Content-Security-Policy": policy.replace("https://cdn.example", origin)}).url)
    draw(page, SEVEN, "#pad80")
    wait_for_value(page, "7", "#pad80")
    texts = page.evaluate(
        """async ([url, strokes]) => {
          const reader = await (await import(url)).load();
          const readings = [reader.read({ strokes }), reader.read(new ImageData(28, 28))];
          return (await Promise.all(readings)).map(({ text }) => text);
        }""",
        [library.url + "inkdigit.js", SEVEN],
    )
    assert texts == ["7", ""]
    assert len(page.workers) == 1
    assert page.evaluate("navigator.serviceWorker.getRegistrations()") == []
    assert page.evaluate("caches.keys()") == []


def test_over_plain_http_all_but_offline_works(page, site, serve):
    host = serve(site)

    def forward(route):
        route.fulfill(response=route.fetch(url=route.request.url.replace("http://phone.test/", host.url)))

    page.context.route("http://phone.test/**", forward)
    page.goto("http://phone.test/")
    assert not page.evaluate("isSecureContext")
    draw(page, SEVEN)
    wait_for_value(page, "7")
    assert wait_for_state(page, "true")["offline"] == "unavailable"


def test_micropip_installs_the_sites_wheel_in_stock_pyodide(page, site, serve, tmp_path):
    [wheel] = site.glob("*.whl")
    stock = [download(NUMPY), download(MICROPIP)]
    write_tree(tmp_path, npm_files(PYODIDE) | {path.name: path.read_bytes() for path in [wheel, *stock]})
    host = serve(tmp_path, {})
    elsewhere = []
    page.route(
        lambda url: not url.startswith(host.url), lambda r: (elsewhere.append(r.request.url), r.abort())
    )
    page.goto(host.url)
    models = [name for name in model_names() if shipped_model(name).alphabet == "digits"]
    [code] = re.findall("```pyodide(.*?)```", GUIDE.read_text(encoding="utf-8"), re.DOTALL)
    code = code.replace("https://your.site/inkdigit/", host.url)
    code += f"' '.join(inkdigit.read({SEVEN}, model=model).text for model in {models})"
    text = page.evaluate(
        """async ([wheels, code]) => {
          const pyodide = await (await import(new URL("pyodide.mjs", location))).loadPyodide();
          await pyodide.loadPackage(wheels.map((name) => new URL(name, location).href));
          return pyodide.runPythonAsync(code);
        }""",
        [[path.name for path in stock], code],
    )
    assert text.split() == ["7"] * len(models)
    assert elsewhere == []
