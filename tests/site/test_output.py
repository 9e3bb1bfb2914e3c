import json
from pathlib import Path

import pytest

from inkdigit.errors import InkError
from inkdigit.host.site import output
from inkdigit.host.site.cache import read_tree, write_tree
from inkdigit.host.site.output import RECORD, write_site

FIRST = {"index.html": b"one", "v-1/app/main.js": b"1", "v-1/app/view.js": b"1"}
SECOND = {"index.html": b"two", "v-2/app/main.js": b"2"}


def test_a_new_version_replaces_the_old_one_entirely(tmp_path):
    write_site(tmp_path, FIRST)
    write_site(tmp_path, SECOND)
    assert read_tree(tmp_path) == SECOND
    assert not (tmp_path / "v-1").exists()


def test_other_files_and_edited_ones_survive(tmp_path):
    write_site(tmp_path, FIRST)
    theirs = {"CNAME": b"mine", "v-1/app/notes.txt": b"mine", "v-1/app/view.js": b"edited"}
    write_tree(tmp_path, theirs)
    write_site(tmp_path, SECOND)
    assert read_tree(tmp_path) == SECOND | theirs


@pytest.mark.parametrize("built_before", [False, True])
@pytest.mark.parametrize("name", ["index.html", "v-2", "v-2/app/main.js/inside"])
def test_a_file_in_the_way_stops_the_build_before_any_change(tmp_path, name, built_before):
    if built_before:
        write_site(tmp_path, FIRST)
    write_tree(tmp_path, {name: b"mine"})
    before = read_tree(tmp_path)
    with pytest.raises(InkError, match="did not write"):
        write_site(tmp_path, SECOND)
    assert read_tree(tmp_path) == before


def test_a_record_cannot_reach_outside_the_folder(tmp_path):
    write_site(tmp_path / "other", FIRST)
    record = json.loads((tmp_path / "other" / RECORD).read_text())
    write_tree(
        tmp_path / "site", {RECORD: json.dumps({"../other/index.html": record["index.html"]}).encode()}
    )
    write_site(tmp_path / "site", SECOND)
    assert read_tree(tmp_path / "other") == FIRST


def test_an_interrupted_build_is_cleared_up_by_the_next(tmp_path, monkeypatch):
    def write_then_stop(folder, files):
        write_tree(folder, files)
        if RECORD not in files:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(output, "write_tree", write_then_stop)
        write_site(tmp_path, FIRST)
    write_site(tmp_path, SECOND)
    assert read_tree(tmp_path) == SECOND


def test_a_disk_that_fills_in_mid_file_does_not_block_the_next_build(tmp_path, monkeypatch):
    def write_half(path, content, write=Path.write_bytes):
        if content == b"two":
            write(path, b"t")
            raise OSError("No space left on device")
        write(path, content)

    write_site(tmp_path, FIRST)
    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr(Path, "write_bytes", write_half)
        write_site(tmp_path, SECOND)
    assert (tmp_path / "index.html").read_bytes() == b"one"
    write_site(tmp_path, SECOND)
    assert read_tree(tmp_path) == SECOND
    assert not list(tmp_path.rglob("*.partial"))


def test_a_damaged_record_is_named(tmp_path):
    (tmp_path / RECORD).write_text("[1")
    with pytest.raises(InkError, match="damaged"):
        write_site(tmp_path, FIRST)
