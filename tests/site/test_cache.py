import os

import pytest

from inkdigit.host.site.cache import cached


@pytest.fixture(autouse=True)
def root(tmp_path, monkeypatch):
    monkeypatch.setenv("INKDIGIT_CACHE", str(tmp_path))
    return tmp_path / "build"


def test_a_step_that_fails_leaves_nothing_behind(root):
    with pytest.raises(ZeroDivisionError):
        cached("gzip-1", lambda draft: (draft / "half").write_text("") / 0)
    assert list(root.iterdir()) == []


def test_only_old_entries_that_need_no_network_to_remake_are_forgotten(root):
    for name in ("gzip-old", "gzip-new", "download-old", "someone-elses"):
        (root / name).mkdir(parents=True)
        if name != "gzip-new":
            os.utime(root / name, (0, 0))
    cached("survey-1", print)
    assert sorted(os.listdir(root)) == ["download-old", "gzip-new", "someone-elses", "survey-1"]
