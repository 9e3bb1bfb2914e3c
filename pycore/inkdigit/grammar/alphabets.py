"""An alphabet is a grammar over the line network's classes, which `length` and `allow` narrow further."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from inkdigit.grammar.maths import is_arithmetic, quantity
from inkdigit.grammar.values import decimal_value, is_decimal, roman_value
from inkdigit.line.classes import DIGITS, LETTERS, SIGNS, SPANS
from inkdigit.line.slots import NOTHING

UNKNOWN = "\ufffd"
"""The label of a mark for which there is no guess. A Reading shows it as "?", which can be taught too."""

UNEXPECTED = 0.1
"""The prior odds that people write what the options rule out. Ink that plainly does so is still read so."""

_AS_DIGITS = {"I": "1", "X": "×", "C": "("}
_AS_LETTERS = {sign: letter for letter, sign in _AS_DIGITS.items()}


class Grammar(NamedTuple):
    alphabet: str
    """One of "digits", "math", "roman", and "symbols", which has no rules."""
    length: int | None = None
    allow: str | None = None
    free_labels: Collection[str] = frozenset()
    """Taught symbols, which follow no rules either."""

    @property
    def has_signs(self) -> bool:
        return self.alphabet in ("digits", "math")

    @property
    def twins(self) -> dict[str, str]:
        """The classes of the other script that have the shape of one of this alphabet's."""
        return _AS_LETTERS if self.alphabet == "roman" else _AS_DIGITS

    def expect(self, chances: dict[str, float]) -> dict[str, float]:
        """A slot's chances in this alphabet, where one shape has one name: a stem is 1 or I."""
        twins, foreign = self.twins, DIGITS + SIGNS if self.alphabet == "roman" else LETTERS
        expected: dict[str, float] = {}
        for label, chance in chances.items():
            if label != NOTHING and label not in self.free_labels:
                label = twins.get(label, label)
                if label in SPANS:
                    label = UNKNOWN
                elif label in foreign:
                    label, chance = UNKNOWN, chance * UNEXPECTED
            if label != UNKNOWN and not self._allows(label):
                chance *= UNEXPECTED
            expected[label] = expected.get(label, 0) + chance
        total = sum(expected.values())
        return {label: chance / total for label, chance in expected.items()}

    def accepts(self, labels: Sequence[str]) -> bool:
        """Whether these symbols may be a sure number."""
        text = "".join(labels)
        if not all(map(self._allows, labels)) or self.length not in (None, len(labels)):
            return False
        if any(label in self.free_labels for label in labels):
            return all(label in self.free_labels or label in DIGITS + SIGNS for label in labels)
        if self.alphabet == "roman":
            return roman_value(text) is not None
        if self.alphabet == "math":
            return is_decimal(text) or is_arithmetic(text)
        return self.alphabet == "digits" and is_decimal(text) and (self.length is None or text.isdigit())

    def prior(self, labels: Sequence[str]) -> float:
        """Under digits, arithmetic is as likely as the network says, so that 1/2 is not taken for 112."""
        is_sum = (
            self.alphabet == "digits"
            and not self.length
            and is_arithmetic("".join(labels).removesuffix("-").removesuffix(")" * ("(" not in labels)))
        )
        return 1.0 if is_sum or UNKNOWN in labels or self.accepts(labels) else UNEXPECTED

    def is_symbol(self, label: str) -> bool:
        """Whether a label is one symbol, and not a whole numeral or a name for what is none."""
        return len(label) == 1 or label in self.free_labels

    def closing_marks(self, text: str) -> set[str]:
        """Those that may end this text and mean nothing, as in "20." and "20,-"."""
        return set(".,-" if text.endswith((".-", ",-")) else ".,").difference(self.free_labels)

    def value(self, text: str) -> int | float | None:
        return {"roman": roman_value, "math": quantity}.get(self.alphabet, decimal_value)(text)

    def _allows(self, label: str) -> bool:
        return self.allow is None or label in self.allow or (label == " " and "/" in self.allow)
