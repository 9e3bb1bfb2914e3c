"""A Reading's display, a table's DataFrame, the drawing widget and the example notebook."""

import json
import os
import pickle
from io import BytesIO
from pathlib import Path

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient
from PIL import Image

from browser.driving import SEVEN
from inkdigit import read
from inkdigit.reading import Cell, Table
from picture.pictures import encoded, written

ROOT = Path(__file__).parents[1]


def test_ink_shows_with_its_box_and_its_text_stays_text():
    reading = read(SEVEN)
    reading["text"] = reading["numbers"][0]["text"] = '"><b>'
    html = reading._repr_html_()
    assert (html.count("<polyline"), html.count("<rect")) == (1, 1)
    assert "<b>" not in html
    assert "source" not in json.loads(json.dumps(reading))
    assert not hasattr(pickle.loads(pickle.dumps(reading)), "source")


@pytest.mark.parametrize(
    "form", [Image.Image.copy, np.asarray, encoded, lambda picture: BytesIO(encoded(picture))]
)
def test_a_picture_shows_with_its_box(form):
    html = read(form(written("407")))._repr_html_()
    assert (html.count("<image"), html.count("<rect")) == (1, 1)


def test_a_reading_whose_file_has_gone_still_shows_its_text(tmp_path):
    written("407").save(tmp_path / "gone.png")
    reading = read(tmp_path / "gone.png")
    (tmp_path / "gone.png").unlink()
    assert ">407<" in reading._repr_html_()


def test_a_table_becomes_a_data_frame_without_its_guesses():
    cells = [("ok", "4.5", 4.5), ("unsure", "17", None), ("ok", "9:30", None), ("empty", "", None)]
    rows = [[Cell(status=status, text=text, value=value)] for status, text, value in cells]
    table = Table(box=[0, 0, 9, 9], rows=rows)
    assert table.to_pandas()[0].tolist() == [4.5, None, "9:30", None]
    assert table.to_pandas("text")[0].tolist() == ["4.5", "17", "9:30", ""]
    assert "17 (unsure)" in table._repr_html_()


def test_the_example_notebook_runs(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "pycore"), prepend=os.pathsep)
    notebook = nbformat.read(ROOT / "examples" / "methods.ipynb", as_version=4)
    NotebookClient(notebook).execute()
    shown = [output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", [])]
    assert any("application/vnd.jupyter.widget-view+json" in each for each in shown)
    [comparison] = [each["text/plain"] for each in shown if "fusion" in each.get("text/plain", "")]
    assert comparison.count(" 42 ") == 4
