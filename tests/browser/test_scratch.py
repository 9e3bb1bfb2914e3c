"""No real digit or sign is taken for a scratch, and scratches of every usual kind are taken."""

import json
import subprocess

import numpy as np
import pytest

from browser.handwriting import ink
from inkdigit.host.data import datasets
from inkdigit.nn.paths import bundled

# For each drawing, how many strokes each of its strokes deletes.
JUDGE = f"""
import {{ readFileSync }} from "node:fs";
import {{ scratchedOut }} from {json.dumps((bundled("web") / "element/scratch.js").as_uri())};
const deleted = (ink) => ink.map((stroke, index) => scratchedOut(stroke, ink.slice(0, index)).length);
console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(deleted)));
"""


def deletions(drawings):
    ink = json.dumps(drawings, default=np.ndarray.tolist)
    return json.loads(
        subprocess.check_output(["node", "--input-type=module", "-e", JUDGE], input=ink, text=True)
    )


def test_no_real_digit_or_sign_is_a_scratch(data_folder):
    samples = [
        (sample.label, sample.strokes)
        for split in ("train", "validation", "test")
        for sample in datasets.pen_digits(data_folder, split)
    ]
    for archive in ("unipen.zip", "crohme.zip"):
        for name, content in datasets.archive_files(data_folder / archive, ".jsonl"):
            rows = map(json.loads, content.splitlines() if name.stem != "words" else [])
            samples += [(row["text"], row["strokes"]) for row in rows if not row["text"].isalpha()]
    counts = deletions([strokes for _, strokes in samples])
    assert [text for (text, _), count in zip(samples, counts, strict=True) if any(count)] == []


@pytest.mark.parametrize("degrees", [0, 30, 60, 90, 135])
def test_a_scratch_at_any_slant_deletes_any_digit(degrees):
    rng = np.random.default_rng(degrees)
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    drawings = []
    for digit in "0123456789":
        time = np.linspace(0, 1, 60)
        zigzag = np.stack([45 * np.cos(rng.integers(7, 12) * np.pi * time), 90 * time - 45], axis=1)
        drawings.append([*ink(digit), zigzag @ [[cos, sin], [-sin, cos]] + rng.normal(0, 1.5, zigzag.shape)])
    assert all(counts[-1] for counts in deletions(drawings))
