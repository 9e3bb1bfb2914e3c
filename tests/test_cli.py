"""What all commands share."""

import json
import os
import socket
import subprocess
import sys

import pytest

from browser.driving import SEVEN
from inkdigit.host.cli.main import main


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_closed_pipe_ends_a_command_quietly(tmp_path, unbuffered):
    (tmp_path / "ink.json").write_text(json.dumps({"strokes": SEVEN}))
    reading_end, writing_end = os.pipe()
    os.close(reading_end)
    with open(writing_end, "wb") as pipe:
        done = subprocess.run(
            [sys.executable, "-m", "inkdigit", "read", tmp_path / "ink.json"],
            stdout=pipe,
            stderr=subprocess.PIPE,
            env={**os.environ, "PYTHONUNBUFFERED": unbuffered},
        )
    assert (done.returncode, done.stderr) == (141, b"")


def test_a_missing_training_package_is_named_with_its_cure(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "jax", None)
    monkeypatch.setattr("inkdigit.host.cli.build.run", lambda _: __import__("jax"))
    with pytest.raises(SystemExit, match="1"):
        main(["build", "anywhere"])
    assert 'needs jax. In the checkout, run: pip install ".[train]"' in capsys.readouterr().err


def test_serving_on_a_port_in_use_says_so():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        command = [sys.executable, "-m", "inkdigit", "serve", f"--port={taken.getsockname()[1]}"]
        done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 1
    assert "Try another --port" in done.stderr
