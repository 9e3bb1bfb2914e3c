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
    stacked: bool
    """Only on the "/" of a stacked fraction."""


class Number(_Record):
    """Neighbouring symbols on one line. `value` is None unless the number is sure and unambiguous."""

    status: Status
    text: str
    value: int | float | None
    confidence: float
    line: int
    box: list[float]
    symbols: list[Symbol]
    holds: bool
    """Only on a sure relation, such as 2+3=5: whether it is true."""
    math: bool
    """Only on a number that would be sure under the alphabet "math"."""


class Cell(_Record):
    """One cell of a table. `numbers` are indices into the Reading's."""

    status: Status | Literal["words"]
    text: str
    value: int | float | None
    confidence: float
    box: list[float]
    numbers: list[int]


class Table(_Record):
    """Equally long rows of cells."""

    box: list[float]
    rows: list[list[Cell]]

    def to_pandas(self, field: Literal["value", "text", "status", "confidence"] = "value") -> Any:
        """One field of each cell, as a DataFrame. Doubtful cells have no value, like blank ones."""
        from inkdigit.notebook.frames import to_frame

        return to_frame(self, field)

    def _repr_html_(self) -> str:
        from inkdigit.notebook.display import table_html

        return table_html(self)


class Reading(_Record):
    """Everything that was read. When `status` is "unsure", `text` is only the best guess."""

    __slots__ = ("source",)

    status: Status
    text: str
    value: int | float | None
    confidence: float
    numbers: list[Number]
    tables: list[Table]
    """Only for pictures, like `words` and `rotation`."""
    words: list[Number]
    """What was taken for words, and left out of `numbers` and `text`."""
    rotation: int
    """The degrees clockwise by which the picture was turned to be read."""
    source: Any
    """What was read: strokes, or the source as given. An attribute, not a key, so JSON leaves it out."""

    def __getstate__(self) -> None:
        """A copy or a pickle leaves `source` behind, which may be a whole photo or an open file."""

    def _repr_html_(self) -> str:
        from inkdigit.notebook.display import to_html

        return to_html(self, getattr(self, "source", None))
