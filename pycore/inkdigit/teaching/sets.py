"""The file format of taught sets, and the one place where it is checked. docs/teaching.md describes it."""

import binascii
import json
import re
from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from inkdigit.errors import InkError
from inkdigit.glyph import normalise as glyph
from inkdigit.glyph.classifier import MISGROUPED, OTHER
from inkdigit.ink.parse import parse_strokes
from inkdigit.nn.arrays import Array, Strokes

FORMAT = "inkdigit-taught-set"
VERSION = 1

MAX_BYTES = 100 * 2**20
MAX_EXAMPLES = 20_000
MAX_TEXT = 100
MAX_SIDE = 256
MAX_NOISE = 0.5
DEFAULT_NOISE = 0.2

_ROMAN_LETTERS = frozenset("IVXLCDM")
# Control characters would break lines of output, and half a surrogate pair cannot be encoded.
_NOT_TEXT = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


class Settings(NamedTuple):
    """All of a set but its examples."""

    name: str
    base: str | None = None
    """The alphabet whose default model the set builds on."""
    method: str = "knn"
    noise: float = DEFAULT_NOISE
    symbols: tuple[str, ...] = ()


class Example(NamedTuple):
    label: str
    ink: Strokes | Array
    """Pen strokes, or uint8 pixels in which 255 is ink."""

    def fingerprint(self) -> Hashable:
        """Equal for equal ink. It has two hashes, since Python's own has only 32 bits in Pyodide."""
        parts = self.ink if isinstance(self.ink, list) else [self.ink]
        content = b"".join([part.tobytes() for part in parts])
        return hash(content), binascii.crc32(content), *map(len, parts)


def to_glyphs(examples: Sequence[Example]) -> Array:
    """(n, 28, 28, 3)"""
    glyphs = np.empty((len(examples), glyph.SIZE, glyph.SIZE, 3), dtype=np.float32)
    drawings = {}
    for place, (_, ink) in enumerate(examples):
        if isinstance(ink, list):
            drawings[place] = ink
        else:
            glyphs[place] = glyph.from_pixels(ink / np.float32(255))
    if drawings:
        glyphs[list(drawings)] = glyph.from_drawings(list(drawings.values()))
    return glyphs


def parse_file(content: bytes) -> tuple[Settings, list[Example]]:
    """Check the bytes of a set's file."""
    check_room(size=len(content))
    try:
        data = json.loads(content, object_hook=_as_example)
    except (ValueError, RecursionError) as error:
        raise InkError(f"The taught set is damaged, cut short or not JSON: {error}.") from None
    return parse_set(data)


def _as_example(fields: dict[str, Any]) -> Any:
    """Parse each example as soon as it is decoded, since points take many times the memory as lists."""
    with suppress(InkError):  # `parse_set` finds the fault again, and can say where it is
        if "label" in fields and "examples" not in fields:
            return parse_example(fields, 0)
    return fields


def check_room(*, size: int = 0, count: int = 0) -> None:
    """Refuse a file of `size` bytes, or a set of `count` examples, if that is past the limit."""
    if size > MAX_BYTES:
        raise InkError(f"The taught set is larger than the limit of {MAX_BYTES // 2**20} MiB.")
    if count > MAX_EXAMPLES:
        raise InkError(f"A taught set can hold {MAX_EXAMPLES:,} examples, not {count:,}. Split it in two.")


def parse_set(data: Any) -> tuple[Settings, list[Example]]:
    """Check a whole set. Fields that this release does not know are ignored."""
    settings = parse_settings(data)
    examples = data.get("examples")
    if not isinstance(examples, list):
        raise InkError('The taught set has no list of "examples".')
    check_room(count=len(examples))
    parsed = [parse_example(example, number) for number, example in enumerate(examples, 1)]
    check_labels(settings, [example.label for example in parsed])
    return settings, parsed


def parse_settings(data: Any) -> Settings:
    if not isinstance(data, Mapping) or data.get("format") != FORMAT:
        raise InkError(f'This is not a taught set: it lacks "format": "{FORMAT}".')
    version: Any = data.get("version")
    if type(version) not in (int, float) or version % 1 or version < 1:
        raise InkError('The taught set\'s "version" must be a whole number from 1.')
    if version > VERSION:
        raise InkError(
            f"The taught set has format {version}, newer than this release's {VERSION}. Update inkdigit."
        )

    base, method = data.get("base"), data.get("method", "knn")
    noise, symbols = data.get("noise", DEFAULT_NOISE), data.get("symbols", [])
    if base not in (None, "digits", "roman"):
        raise InkError('The taught set\'s "base" must be "digits", "roman" or null.')
    if method not in ("knn", "bp"):
        raise InkError('The taught set\'s "method" must be "knn" or "bp".')
    if type(noise) not in (int, float) or not 0 <= noise <= MAX_NOISE:
        raise InkError(f'The taught set\'s "noise" must be a number from 0 to {MAX_NOISE}.')
    if not isinstance(symbols, list) or len(symbols) > MAX_EXAMPLES:
        raise InkError(f'The taught set\'s "symbols" must be a list of at most {MAX_EXAMPLES:,} labels.')
    labels = tuple(_parse_text(symbol, "A label") for symbol in symbols)
    return Settings(_parse_text(data.get("name"), "A set's name"), base, method, noise, labels)


def parse_example(example: Any, number: int) -> Example:
    """`number` is the example's place in its set, for the message."""
    if isinstance(example, Example):
        return example
    try:
        if not isinstance(example, Mapping) or ("strokes" in example) == ("pixels" in example):
            raise InkError('It must have a "label", and either "strokes" or "pixels".')
        label = _parse_text(example.get("label"), "A label")
        ink = parse_strokes(example["strokes"]) if "strokes" in example else _parse_pixels(example["pixels"])
        if not (ink if isinstance(ink, list) else ink.any()):
            raise InkError("It has no ink.")
    except InkError as error:
        raise InkError(f"Example {number:,} cannot be used. {error}") from None
    return Example(label, ink)


def check_labels(settings: Settings, labels: list[str]) -> None:
    """Two labels are the reader's own, and a Roman numeral's grammar has no place for further symbols."""
    used = {*labels, *settings.symbols}
    if reserved := used & {OTHER, MISGROUPED}:
        raise InkError(f"The label “{min(reserved)}” is reserved. Choose another.")
    if settings.base == "roman" and (strangers := used - _ROMAN_LETTERS):
        raise InkError(f"A set of Roman numerals can hold only I V X L C D M, not “{min(strangers)}”.")


def settings_to_json(settings: Settings) -> dict[str, Any]:
    """Only the fields that the format defines. `parse_settings` reverses this."""
    return {"format": FORMAT, "version": VERSION, **settings._asdict(), "symbols": list(settings.symbols)}


def example_to_json(example: Example) -> dict[str, Any]:
    """`parse_example` reverses this."""
    label, ink = example
    if isinstance(ink, list):
        return {"label": label, "strokes": [stroke.tolist() for stroke in ink]}
    text = binascii.b2a_base64(ink.tobytes(), newline=False).decode()
    return {"label": label, "pixels": {"width": ink.shape[1], "height": ink.shape[0], "ink": text}}


def _parse_text(text: Any, what: str) -> str:
    if not isinstance(text, str) or not text.strip():
        raise InkError(f"{what} must be text, and not blank.")
    if len(text) > MAX_TEXT:
        raise InkError(f"{what} can have {MAX_TEXT} characters, not {len(text):,}.")
    if found := _NOT_TEXT.search(text):
        raise InkError(f"{what} cannot hold U+{ord(found[0]):04X}, which is not a printable character.")
    return text


def _parse_pixels(pixels: Any) -> Array:
    sides: Any = isinstance(pixels, Mapping) and (pixels.get("height"), pixels.get("width"))
    if not sides or not all(type(side) is int and 1 <= side <= MAX_SIDE for side in sides):
        raise InkError(f'Its "pixels" need a "width" and a "height" from 1 to {MAX_SIDE}.')
    try:
        content = binascii.a2b_base64(pixels.get("ink"), strict_mode=True)
        return np.frombuffer(content, np.uint8).reshape(sides)
    except (TypeError, ValueError):
        raise InkError('Its "ink" must be base64, with one byte for each pixel.') from None
