"""The Methods view: timed readings, and what each method makes of one symbol's strokes.

An image travels as rows of whole numbers from -100 to 100.
"""

from functools import lru_cache
from time import perf_counter
from typing import Any

import numpy as np

from inkdigit.errors import InkError
from inkdigit.glyph import normalise as glyph
from inkdigit.glyph.model import Model, read_arrays, shipped_model
from inkdigit.grammar.numbers import public_box
from inkdigit.ink.draw import Framing
from inkdigit.ink.parse import parse_strokes
from inkdigit.line.classes import CLASSES
from inkdigit.line.network import frames
from inkdigit.line.slots import NOTHING, find_slots
from inkdigit.methods import features
from inkdigit.methods.autoencoder import decode
from inkdigit.methods.hog import MARGIN, cell_histograms
from inkdigit.methods.knn import Neighbours
from inkdigit.methods.otsu import otsu_threshold
from inkdigit.methods.preprocess import binarise, crop_and_resize
from inkdigit.methods.prototypes import THUMBNAIL_LEVELS
from inkdigit.nn.arrays import Array, Strokes
from inkdigit.nn.layers import softmax
from inkdigit.nn.paths import bundled
from inkdigit.pipeline.drawings import read_drawing
from inkdigit.pipeline.memory import memories
from inkdigit.pipeline.options import make_options

Answer = dict[str, Any]

# Some browsers' clocks tick only once a millisecond.
_SECONDS_TO_TIME = 0.02
_WORTH_SHOWING = 0.03


def timed_read(*, strokes: object, model: str | None = None) -> Answer:
    """The Reading, and the mean time that it takes once the model is loaded."""
    options, parsed = make_options(model=model), parse_strokes(strokes)
    reading = read_drawing(parsed, options)  # not timed: the first run also warms things up
    runs, start = 0, perf_counter()
    while not runs or perf_counter() - start < _SECONDS_TO_TIME:
        memories.pop(options.classifier, None)  # so that every reading does all the work
        read_drawing(parsed, options)
        runs += 1
    milliseconds = 1000 * (perf_counter() - start) / runs
    return {"reading": reading, "milliseconds": milliseconds}


def line(*, strokes: object) -> Answer:
    """The strip of some strokes, the line network's answers at each frame, and its boxed symbols."""
    strip = Framing(_ink(strokes)).draw()
    [(chances, boxes)] = frames([strip], "drawn")
    shown = (chances.max(axis=0) > _WORTH_SHOWING).nonzero()[0].tolist()
    slots = [slot for slot in find_slots(chances[None], boxes[None]) if slot.label != NOTHING]
    return {
        "channels": _image(strip.transpose(2, 0, 1)),
        "classes": [{"label": CLASSES[index], "chances": _image(chances[:, index])} for index in shown],
        "symbols": [
            {"label": slot.label, "chance": slot.chances[slot.label], "box": public_box(slot.box)}
            for slot in slots
        ],
    }


def stages(*, strokes: object) -> Answer:
    """The reader's glyph, and then the back-propagation article's steps from it."""
    glyphs = _glyphs(strokes)
    ink = glyphs[..., 0]
    binary = binarise(ink)
    return {
        "channels": _image(glyphs[0].transpose(2, 0, 1)),
        "threshold": otsu_threshold(ink),
        "binary": _image(binary[0]),
        "cropped": _image(crop_and_resize(binary, glyph.SIZE, glyph.SIZE)[0]),
        "grid": _image(features.grid(ink).reshape(7, 5)),
    }


def hog(*, strokes: object) -> Answer:
    ink = _glyphs(strokes)[..., 0]
    return {"ink": _image(ink[0]), "margin": MARGIN, "cells": _image(_stretched(cell_histograms(ink)[0]))}


def pca(*, strokes: object, model: str, components: int) -> Answer:
    arrays, ink = shipped_model(model).arrays, _glyphs(strokes)[..., 0]
    amounts = features.extract(["pca"], ink, arrays)
    return {
        "ink": _image(ink[0]),
        "rebuilt": _redrawn(amounts[:, :components], arrays),
        "axes": [_image(_stretched(axis.reshape(ink.shape[1:]))) for axis in arrays["pca.axes"][:4]],
        "most": amounts.shape[1],
    }


def neighbours(*, strokes: object, model: str, k: int, distance: str) -> Answer:
    """The k nearest of the model's prototypes by any distance, and their plain majority vote."""
    loaded, search, pictures = shipped_model(model), _search(model, distance), _thumbnails(model)
    query = loaded.activations(_glyphs(strokes))[-2]
    [found], [distances] = search.nearest(query, k)
    nearest = [
        {"label": loaded.labels[search.classes[row]], "distance": far, "image": _image(picture)}
        for row, far, picture in zip(found, distances, pictures[found] / THUMBNAIL_LEVELS, strict=True)
    ]
    [shares] = search.votes(query, k)
    winner, votes = loaded.labels[shares.argmax()], round(float(k * shares.max()), 2)
    return {"nearest": nearest, "winner": winner, "votes": votes, "prototypes": len(pictures)}


def activations(*, strokes: object, model: str) -> Answer:
    """Every hidden layer of a network: a list of values if it is dense, or else of feature maps."""
    loaded = shipped_model(model)
    _, *hidden, scores = (values[0] for values in loaded.activations(_glyphs(strokes)))
    return {
        "layers": [_image(_maps(values) if values.ndim == 3 else _stretched(values)) for values in hidden],
        "outputs": _outputs(loaded, scores),
    }


def autoencoder(*, strokes: object, model: str) -> Answer:
    """The digit as each layer that has a decoder redraws it from its code."""
    loaded, glyphs = shipped_model(model), _glyphs(strokes)
    layers = []
    for index, code in enumerate(loaded.activations(glyphs)[1:]):
        if f"{index}.decoder.bias" in loaded.arrays:
            decoder = loaded.arrays[f"{index}.decoder.weights"], loaded.arrays[f"{index}.decoder.bias"]
            image = _redrawn(decode(code, [decoder]), loaded.arrays)
            layers.append({"units": code.size, "active": (code > 0).sum(), "image": image})
    return {"ink": _image(glyphs[0, :, :, 0]), "layers": layers}


@lru_cache(maxsize=3)
def _search(model: str, distance: str) -> Neighbours:
    arrays = shipped_model(model).arrays
    return Neighbours(arrays["1.prototypes"], arrays["1.classes"], distance=distance)


@lru_cache(maxsize=1)
def _thumbnails(model: str) -> Array:
    return read_arrays(bundled("models") / f"{model}-thumbnails.npz")["levels"]


def _glyphs(strokes: object) -> Array:
    return glyph.from_strokes(_ink(strokes))[None]


def _ink(strokes: object) -> Strokes:
    parsed = parse_strokes(strokes)
    if not parsed:
        raise InkError("There is no ink to look at.")
    return parsed


def _outputs(model: Model, scores: Array) -> list[Answer]:
    return [
        {"label": label, "value": chance} for label, chance in zip(model.labels, softmax(scores), strict=True)
    ]


def _redrawn(components: Array, arrays: features.Arrays) -> Array:
    return _image(features.pca_reconstruction(components, arrays)[0].clip(0, 1))


def _maps(values: Array) -> Array:
    """(side, side, maps) to (maps, side, side), with the faint maps brought up so that they can be seen."""
    maps = _stretched(values).transpose(2, 0, 1)
    brighter: Array = maps / np.maximum(maps.max(axis=(1, 2), keepdims=True), 0.25)
    return brighter


def _stretched(values: Array) -> Array:
    return values / (float(np.abs(values).max()) or 1)


def _image(values: Array) -> Array:
    levels: Array = np.rint(100 * values).astype(np.int8)
    return levels
