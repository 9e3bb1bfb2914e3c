import re

import numpy as np
import pytest

from inkdigit.host.cli.main import main
from inkdigit.host.data.datasets import mnist
from inkdigit.host.reproduce import fusion
from inkdigit.methods.preprocess import resize
from methods.small_digits import INK, LABELS, bitmap_text, idx_bytes


def reproduce(name, out, *options):
    """The rows of the report's tables."""
    assert main(["reproduce", name, "--out", str(out), *map(str, options)]) == 0
    text = (out / f"{name}.md").read_text(encoding="utf-8")
    plots = re.findall(r"!\[.*\]\((.*)\)", text)
    assert plots and all((out / plot).read_bytes().startswith(b"\x89PNG") for plot in plots)
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in text.splitlines() if line[:1] == "|"]


def percentage(cell):
    return float(cell.partition("%")[0])


@pytest.fixture(scope="module")
def small_mnist(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mnist")
    for part, rows in (("train", slice(0, 1000)), ("t10k", slice(1000, 1300))):
        (folder / f"{part}-images-idx3-ubyte").write_bytes(idx_bytes(255 * INK[rows]))
        (folder / f"{part}-labels-idx1-ubyte").write_bytes(idx_bytes(LABELS[rows]))
    return folder


def test_roman(tmp_path):
    *_, (sigma, clean, _, noisy, _, limit) = reproduce("roman", tmp_path, "--networks", 5)
    assert sigma == "0.4"
    assert percentage(limit) < percentage(noisy) <= 3 < percentage(clean)


def test_knn_from_unpacked_folders(tmp_path):
    for row, image in enumerate(resize(INK[:260], 16, 16)):
        folder = tmp_path / "digits" / ("trainingDigits" if row < 200 else "testDigits")
        folder.mkdir(parents=True, exist_ok=True)
        (folder / f"{LABELS[row]}_{row}.txt").write_bytes(bitmap_text(image).encode())
    book = reproduce("knn", tmp_path / "out", "--data", tmp_path)[-3]
    predictions = np.loadtxt(tmp_path / "out/knn-predictions.csv", delimiter=",", skiprows=1)
    assert len(predictions) == 60
    assert int(book[4]) == (predictions[:, 0] != predictions[:, 1]).sum() < 20


def test_knn_on_the_books_digits(tmp_path, data_folder):
    book, _, best = reproduce("knn", tmp_path, "--data", data_folder / "book-digits.zip")[-3:]
    assert book[1:4] == ["bitmap", "euclidean", "3"]
    assert int(book[4]) <= 12 and int(best[4]) <= 5


def test_bp(tmp_path, small_mnist):
    errors = [percentage(row[3]) for row in reproduce("bp", tmp_path, "--data", small_mnist)[2:]]
    assert len(errors) == 6
    assert max(errors[1:3]) < min(errors[0], 20) and max(errors[4:]) < min(errors[3], 20)


def test_fusion_and_carrying_on(tmp_path, small_mnist, monkeypatch):
    options = ["--data", small_mnist, "--widths", 32, "--epochs", 12]
    rows = reproduce("fusion", tmp_path, *options)
    table = {row[0]: row[1:] for row in rows[2 : 2 + len(fusion.FEATURE_SETS)]}
    assert tuple(table) == fusion.FEATURE_SETS
    assert all(percentage(cell) < 40 for cells in table.values() for cell in cells[:3])

    monkeypatch.setattr(fusion, "_errors", lambda *_: dict.fromkeys(fusion.METHODS, 0.9))
    assert reproduce("fusion", tmp_path, *options) == rows
    assert reproduce("fusion", tmp_path, *options, "--seed", 1)[2][1] == "90.00%"


def test_missing_data_is_named_with_its_address(tmp_path, capsys):
    with pytest.raises(SystemExit):
        main(["reproduce", "knn", "--data", str(tmp_path), "--out", str(tmp_path)])
    assert re.search("trainingDigits.*https://", capsys.readouterr().err)


@pytest.mark.parametrize(
    ("earlier", "cause"),
    [("# A back-propagation network\n\n2%\n", "IDX"), ("My notes", "not part of a report")],
)
def test_a_run_that_fails_leaves_what_was_there(tmp_path, capsys, earlier, cause):
    (tmp_path / "bp.md").write_text(earlier)
    (tmp_path / "train-images-idx3-ubyte").write_bytes(b"damaged")
    with pytest.raises(SystemExit):
        main(["reproduce", "bp", "--data", str(tmp_path), "--out", str(tmp_path)])
    assert cause in capsys.readouterr().err
    assert (tmp_path / "bp.md").read_text() == earlier


def test_mnist_is_fetched_when_the_folder_lacks_it(tmp_path):
    images, digits = mnist(tmp_path / "nothing", "test")
    assert images.shape == (10_000, 28, 28)
    assert digits[:4].tolist() == [7, 2, 1, 0]
