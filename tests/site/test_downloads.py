import hashlib

import pytest

from inkdigit.errors import InkError
from inkdigit.host.site import downloads
from inkdigit.host.site.downloads import Pin, download

PIN = Pin("thing@1.0", hashlib.sha256(b"right").hexdigest())


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("INKDIGIT_CACHE", str(tmp_path))


@pytest.fixture
def registry(monkeypatch):
    """What the next downloads will hold."""
    contents = []
    monkeypatch.setattr(downloads, "_fetch", lambda _, folder: (folder / "file").write_bytes(contents.pop(0)))
    return contents


def test_a_file_is_downloaded_once(registry):
    registry += [b"right", b"never asked for"]
    assert download(PIN).read_bytes() == download(PIN).read_bytes() == b"right"
    assert len(registry) == 1


def test_a_wrong_file_is_refused_and_not_kept(registry):
    registry += [b"wrong", b"right"]
    with pytest.raises(InkError, match="pinned hash"):
        download(PIN)
    assert download(PIN).read_bytes() == b"right"


def test_damage_in_the_cache_is_noticed(registry):
    registry += [b"right"]
    download(PIN).write_bytes(b"rot")
    with pytest.raises(InkError, match="pinned hash"):
        download(PIN)


def test_a_machine_without_node_is_told_so(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(InkError, match="Node 20"):
        download(PIN)
