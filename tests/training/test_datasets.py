import gzip
import zipfile

import numpy as np
import pytest

from inkdigit import InkError
from inkdigit.host.cli.main import main
from inkdigit.host.data import datasets
from inkdigit.host.synthesis.digit_samples import DigitSamples
from inkdigit.host.synthesis.roman_samples import RomanSamples
from inkdigit.host.synthesis.synthesiser import fill_pool


def segment(label, writer):
    stroke = ".PEN_DOWN\n 1 90\n 2 10\n.PEN_UP\n.DT 100\n"
    return f'.SEGMENT DIGIT 0 ? "{label}"\n.COMMENT {label} {writer} 1\n{stroke}'


@pytest.fixture
def folder(tmp_path):
    """Stand-ins in the publishers' formats, in which every sample is a stroke down."""
    with zipfile.ZipFile(tmp_path / "pendigits.zip", "w") as archive:
        archive.writestr("pendigits-orig.tra", segment(1, 26) + segment(1, 27))
        archive.writestr("pendigits-orig.tes", segment(1, 1) + segment(7, 1))
    with zipfile.ZipFile(tmp_path / "uji.zip", "w") as archive:
        archive.writestr("UJIpenchars-w01", segment("a", 0) + segment("b", 0))
        archive.writestr("UJIpenchars-w07", segment("a", 0))
    image = np.zeros((1, 28, 28), dtype=np.uint8)
    image[0, 4:24, 13:15] = 255
    for name, array in (("images-idx3", image), ("labels-idx1", np.ones(1, np.uint8))):
        header = bytes([0, 0, 8, array.ndim]) + np.array(array.shape, ">u4").tobytes()
        (tmp_path / f"t10k-{name}-ubyte.gz").write_bytes(gzip.compress(header + array.tobytes()))
    return tmp_path


def test_splits_share_no_writer_and_y_points_down(folder):
    (train,), (validation,) = (datasets.pendigits(folder, split) for split in ("train", "validation"))
    assert train.writer != validation.writer
    assert train.strokes[0].tolist() == [[1, -90], [2, -10]]


def test_reserved_letters_are_not_for_training(folder):
    assert [sample.label for sample in datasets.uji(folder, "train")] == ["b"]
    assert [sample.label for sample in datasets.uji(folder, "validation")] == ["a"]


def test_missing_and_cut_off_files_are_named(folder):
    with pytest.raises(InkError, match="train-images-idx3-ubyte is not in"):
        datasets.mnist(folder, "train")
    path = folder / "t10k-images-idx3-ubyte.gz"
    whole = path.read_bytes()
    for damaged in (whole[:-9], whole[:-8] + bytes(8), whole[:10] + b"\xff" * 30):
        path.write_bytes(damaged)
        with pytest.raises(InkError, match="not a whole IDX file"):
            datasets.mnist(folder, "test")


def test_eval_prints_accuracy_and_confusions_and_draws_the_mistakes(folder, capsys):
    assert main(["eval", "digits", "--data", str(folder), "--split", "test", "--sheets", str(folder)]) == 0
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert "MNIST, length=1: right 100.00% (1 of 1)" in lines
    assert "Single pen digits: right 50.00% (1 of 2)" in lines
    assert "7 1 . ." in lines
    assert (folder / "single-pen-digits-right.png").stat().st_size > 1000


def test_each_synthetic_source_makes_inked_glyphs_with_known_labels(monkeypatch):
    images = datasets.Images(np.eye(28, dtype=np.float32)[None], np.ones(1, int))
    stem = [np.array([[0.0, 0], [5, 50], [30, 100]])]
    pens = [datasets.PenSample(stem, label, "uji-1") for label in "0123456789IVXLCDMivxlcdmA"]
    stand_ins = {"mnist": images, "usps": images, "uji": pens, "pen_digits": pens[:10], "roman_scans": []}
    for name, data in stand_ins.items():
        monkeypatch.setattr(datasets, name, lambda *_, data=data: data)
    for recipe in (DigitSamples, RomanSamples):
        sources = [source._replace(size=70) for source in recipe(None, "train").synthetic()]
        pool, again = (fill_pool(recipe.labels, sources, np.random.default_rng(0)) for _ in range(2))
        assert pool.glyphs()[..., 0].max(axis=(1, 2)).min() > 0.5
        assert set(pool.classes) == set(range(len(recipe.labels)))
        np.testing.assert_array_equal(pool.packed, again.packed)
