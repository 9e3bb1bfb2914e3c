"""The manual's worked example: from class folders to the page."""

import re
import shlex
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw

from browser.driving import draw, wait_for_value, with_client
from inkdigit import InkError
from inkdigit.host.cli.main import main
from inkdigit.host.data.published import PUBLISHED
from inkdigit.host.site.models import own_model_files
from inkdigit.nn.paths import bundled

MANUAL = (Path(__file__).parents[2] / "docs" / "own-data.md").read_text(encoding="utf-8")
TURN = np.linspace(0, 2 * np.pi, 24)
SHAPES = {
    "circle": [(50 + 50 * np.column_stack([np.cos(TURN), np.sin(TURN)])).tolist()],
    "cross": [[[0, 0], [50, 50], [100, 100]], [[100, 0], [50, 50], [0, 100]]],
}
READ = "return client.read(...argument).then(({ text }) => text, ({ message }) => message)"


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home, rng = tmp_path_factory.mktemp("own"), np.random.default_rng(0)
    for label, strokes in SHAPES.items():
        (home / "shapes" / label).mkdir(parents=True)
        for index in range(20):
            picture = Image.new("L", (140, 140), "white")
            for stroke in strokes:
                points = 20 + np.array(stroke) + rng.normal(0, 2, (len(stroke), 2))
                ImageDraw.Draw(picture).line(points.ravel().tolist(), width=8)
            picture.save(home / "shapes" / label / f"{index}.png")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(home)
        for line in re.search("```sh\n(.*?)```", MANUAL, re.DOTALL)[1].splitlines():
            assert main(shlex.split(line)[1:]) == 0
    return home


def test_the_model_is_on_the_page_and_in_the_element(page, home, serve):
    page.goto(serve(home / "site").url)
    page.get_by_role("combobox", name="Model").select_option("my-shapes")
    draw(page, SHAPES["cross"])
    wait_for_value(page, "cross")
    page.evaluate(
        """document.body.insertAdjacentHTML("beforeend", '<ink-digit id="own" model="my-shapes">')"""
    )
    page.locator("#own").evaluate("(pad, strokes) => { pad.strokes = strokes }", SHAPES["circle"])
    wait_for_value(page, "circle", "#own")
    assert "shapes" in (home / "site" / "licences.txt").read_text(encoding="utf-8")


def test_a_cards_address_works_as_model(page, home, site, serve, tmp_path):
    folder = shutil.copytree(site, tmp_path / "site")
    shutil.copy(home / "my-shapes.json", folder)
    page.goto(serve(folder).url)
    call = [SHAPES["circle"], {"model": "./my-shapes.json"}]
    assert "my-shapes.npz could not be downloaded" in with_client(page, READ, call)
    shutil.copy(home / "my-shapes.npz", folder)
    assert with_client(page, READ, call) == "circle"


def test_a_model_cannot_take_a_shipped_ones_place():
    with pytest.raises(InkError, match="already a model called mlp"):
        own_model_files([bundled("models") / "mlp.json"])


def test_the_manual_gives_each_data_sets_address():
    for name, (address, _) in PUBLISHED.items():
        assert (f"[`{name}`]({address})" if address.startswith("http") else name) in MANUAL
