"""Calibrate a trained model, and write its card and weights."""

import json
from collections.abc import Collection, Mapping
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
from scipy.optimize import minimize_scalar

from inkdigit.glyph.model import FORMAT, Model, card_path, holds_card
from inkdigit.host.files import refuse_strangers, write_together
from inkdigit.host.synthesis.synthesiser import Pool
from inkdigit.nn.arrays import Array
from inkdigit.nn.layers import softmax


def calibrate(
    card: Mapping[str, Any], arrays: dict[str, Array], validation: Pool, label_noise: float = 0.0
) -> None:
    """Scale the last layer, in place, by the temperature under which the validation labels are likeliest."""
    logs = np.log(Model(card, arrays).probabilities(validation.glyphs()).astype(float) + 1e-30)

    def surprise(sharpness: float) -> float:
        chances = softmax(logs * sharpness)[np.arange(len(logs)), validation.classes]
        return -float(validation.chances @ np.log(chances + label_noise / logs.shape[1] + 1e-6))

    sharpness = np.float32(minimize_scalar(surprise, bounds=(0.2, 3), method="bounded").x)
    for part in ("weights", "bias"):
        arrays[f"{len(card['layers']) - 1}.{part}"] *= sharpness


def accuracies(model: Model, pool: Pool) -> dict[str, float]:
    """The share of glyphs that are classified rightly, for each source of a pool."""
    right = model.probabilities(pool.glyphs()).argmax(axis=1) == pool.classes
    return {
        str(name): round(float(right[pool.sources == name].mean()), 4) for name in dict.fromkeys(pool.sources)
    }


def check_room(card: Path) -> None:
    """Raise if a model saved here would replace anything but an earlier model."""
    if not holds_card(card):
        refuse_strangers([card, card.with_suffix(".npz")], "model")


def quantised(arrays: Mapping[str, Array], names: Collection[str]) -> dict[str, Array]:
    """The arrays as they are stored: those named get 8 bits and a scale a row."""
    stored = dict(arrays)
    for name in names:
        scale = np.maximum(np.abs(arrays[name]).max(axis=-1, keepdims=True), 1e-12).astype(np.float32) / 127
        stored[name], stored[f"{name}.scale"] = np.rint(arrays[name] / scale).astype(np.int8), scale
    return stored


def npz_bytes(arrays: Mapping[str, Any]) -> bytes:
    file = BytesIO()
    np.savez_compressed(file, **arrays)
    return file.getvalue()


def save_model(
    path: Path, card: Mapping[str, Any], arrays: Mapping[str, Array], quantise: Collection[str]
) -> None:
    """Write the card and the weights that `path` names, both or neither."""
    path = card_path(path)
    check_room(path)
    text = json.dumps({"format": FORMAT, **card}, indent=2, ensure_ascii=False) + "\n"
    write_together({path: text.encode(), path.with_suffix(".npz"): npz_bytes(quantised(arrays, quantise))})
