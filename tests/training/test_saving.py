"""Model files: never written over a stranger's, never half written, and named when they are wrong."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from browser.driving import SEVEN
from inkdigit import InkError, read
from inkdigit.glyph.model import shipped_model
from inkdigit.host.cli.main import main
from inkdigit.host.site.cache import read_tree
from inkdigit.host.synthesis.synthesiser import Pool
from inkdigit.host.training import credits
from inkdigit.host.training.checkpoint import Checkpoint
from inkdigit.host.training.export import save_model
from inkdigit.nn.paths import bundled

MLP = shipped_model("mlp")


@pytest.fixture
def card(tmp_path):
    shutil.copy(bundled("models") / "mlp.npz", tmp_path / "mine.npz")
    return Path(shutil.copy(bundled("models") / "mlp.json", tmp_path / "mine.json"))


@pytest.mark.parametrize(
    ("name", "content"),
    [("notes.json", "[1]"), ("notes.json", '{"format": "inkdigit-taught-set"}'), ("notes.npz", "arrays")],
)
def test_training_stops_at_once_for_a_strangers_file(tmp_path, capsys, name, content):
    (tmp_path / name).write_text(content)
    with pytest.raises(SystemExit):
        main(["train", "mlp", "--samples", "absent", "--out", str(tmp_path / "notes")])
    assert "not part of a model" in capsys.readouterr().err
    assert read_tree(tmp_path) == {name: content.encode()}


def test_a_dot_is_part_of_a_models_name(tmp_path):
    for name in ("hand-v1.1", "hand-v1.2"):
        save_model(tmp_path / name, MLP.card, MLP.arrays, [])
    assert len(read_tree(tmp_path)) == 4
    assert read(SEVEN, model=tmp_path / "hand-v1.1").text == "7"


def test_a_failed_save_leaves_the_earlier_model(card, monkeypatch):
    def fill_disk(path, content, write=Path.write_bytes):
        write(path, content[:10_000])
        if len(content) > 10_000:
            raise OSError("No space left on device")

    before = read_tree(card.parent)
    monkeypatch.setattr(Path, "write_bytes", fill_disk)
    with pytest.raises(OSError, match="No space"):
        save_model(card, {**MLP.card, "seed": 9}, MLP.arrays, [])
    assert read_tree(card.parent) == before


@pytest.mark.parametrize("part", ["labels", "packed", "classes", "chances"])
def test_a_checkpoint_is_not_reused_after_any_edit_of_the_samples(tmp_path, part):
    pool = Pool(["a", "b"], np.zeros((5, 28, 28, 3), np.int8), np.zeros(5, int), np.zeros(5), np.zeros(5))
    Checkpoint(tmp_path / "run.npz", [], *pool).save(200, [np.ones(1)])
    assert Checkpoint(tmp_path / "run.npz", [], *pool).resume([np.zeros(1)])[0] == 200
    getattr(pool, part)[-1] = 1
    assert Checkpoint(tmp_path / "run.npz", [], *pool).resume([np.zeros(1)])[0] == 0


def test_what_is_wrong_with_a_models_files_is_named(card):
    card.with_suffix(".npz").write_text("version https://git-lfs.github.com/spec/v1\n")
    with pytest.raises(InkError, match="git lfs pull"):
        read(SEVEN, model=card)
    card.with_suffix(".npz").unlink()
    with pytest.raises(InkError, match=r"mine\.npz is missing"):
        read(SEVEN, model=card)
    with pytest.raises(InkError, match="is a folder"):
        read(SEVEN, model=".")


def test_labels_may_be_integers(card):
    labels = [int(label) if label.isdigit() else label for label in MLP.labels]
    card.write_text(json.dumps({**MLP.card, "labels": labels}))
    assert read(SEVEN, model=card).text == "7"


def test_every_shipped_card_credits_its_data_as_training_would():
    known = {*credits.of_lines(has_more_fonts=True), credits.PENDIGITS_VALIDATION}
    for path in bundled("models").rglob("*.json"):
        named = json.loads(path.read_bytes())["training_data"]
        assert {one for one in named if not one.startswith("synthesised")} <= known, path.name
