"""What the reader asks of anything that names glyphs."""

from collections.abc import Collection, Sequence
from typing import Protocol, runtime_checkable

from inkdigit.nn.arrays import Array

OTHER = "<other>"
"""The label of a letter or doodle: one whole mark, but not of this alphabet."""

MISGROUPED = "<misgrouped>"
"""The label of part of a symbol, or of several: the ink should be grouped another way."""


class Classifier(Protocol):
    """Answers are cached by glyph, so a classifier that learns more must be a new object."""

    @property
    def alphabet(self) -> str:
        """Whose layout and grammar to follow: "digits", "roman", or "symbols" for neither."""

    @property
    def labels(self) -> Sequence[str]:
        """The text of each class. `OTHER` and `MISGROUPED` may be among them."""

    @property
    def free_labels(self) -> Collection[str]:
        """The labels that need not be shaped like a digit: they may be flat, wide or of many strokes."""

    def probabilities(self, glyphs: Array) -> Array:
        """(n, 28, 28, 3) glyphs to (n, labels) probabilities, each row summing to one."""


@runtime_checkable
class Adapter(Protocol):
    """A classifier that adapts another's answers to one writer's hand."""

    @property
    def base(self) -> Classifier | None: ...

    def adapt(self, glyphs: Array, prior: Array) -> Array:
        """The (n, labels of `base`) probabilities for this writer, given those for writers at large."""
