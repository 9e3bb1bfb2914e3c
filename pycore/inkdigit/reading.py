"""The result of reading: dictionaries whose keys are also attributes, so JSON needs no conversion."""

from typing import Any, Literal

Status = Literal["ok", "unsure", "empty"]


class _Record(dict[str, Any]):
    __slots__ = ()

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(name) from None


class Alternative(_Record):
    """What else a symbol may be."""

    text: str
    confidence: float


class Symbol(_Record):
    """One digit, letter, sign or separator. `box` is x, y, width, height in the input's coordinates."""

    status: Status
    text: str
    confidence: float
    box: list[float]
    alternatives: list[Alternative]


class Number(_Record):
    """Neighbouring symbols on one line. `value` is None unless the number is sure and unambiguous."""

    status: Status
    text: str
    value: int | float | None
    confidence: float
    line: int
    box: list[float]
    symbols: list[Symbol]


class Reading(_Record):
    """Everything that was read. When `status` is "unsure", `text` is only the best guess."""

    status: Status
    text: str
    value: int | float | None
    confidence: float
    numbers: list[Number]
