"""The options of a reading, checked."""

from numbers import Integral
from typing import Any, NamedTuple

from inkdigit.errors import InkError
from inkdigit.glyph.classifier import MISGROUPED, OTHER, Adapter, Classifier
from inkdigit.grammar.alphabets import Grammar
from inkdigit.line.classes import DIGITS, LETTERS, SIGNS
from inkdigit.pipeline.choice import choose_classifier

MAX_LENGTH = 100

_CHARACTERS = {"digits": DIGITS + ".,-", "math": DIGITS + SIGNS + " ", "roman": LETTERS}


class Options(NamedTuple):
    grammar: Grammar
    classifier: Classifier
    is_chosen: bool
    """Whether a model was asked for. It then names the digits alone, so that comparisons are honest."""
    adapter: Adapter | None
    """The classifier again, if it is a taught set."""

    @property
    def is_taught(self) -> bool:
        """Whether the model is a taught set, or has symbols of its own."""
        return bool(self.adapter or self.grammar.free_labels)

    @property
    def is_usual(self) -> bool:
        """Whether digits are expected, and no model or taught set was asked for."""
        return not self.is_chosen and not self.adapter and self.grammar.has_signs


def make_options(
    *, alphabet: str | None = None, model: Any = None, length: Any = None, allow: Any = None
) -> Options:
    classifier = choose_classifier(alphabet, model)
    if length is not None and (
        isinstance(length, bool) or not isinstance(length, Integral) or not 1 <= int(length) <= MAX_LENGTH
    ):
        raise InkError(f"length must be a whole number from 1 to {MAX_LENGTH}, not {length!r}.")
    free_labels = frozenset(classifier.free_labels)
    if classifier.alphabet == "symbols":
        alphabet, free_labels = "symbols", frozenset(classifier.labels) - {OTHER, MISGROUPED}
    alphabet = alphabet or classifier.alphabet
    if allow is not None:
        if not isinstance(allow, str) or not allow:
            raise InkError(f'allow must be the characters to expect, such as "123456789", not {allow!r}.')
        allow = allow.upper() if alphabet == "roman" else allow
        if strangers := set(allow) - set(_CHARACTERS.get(alphabet, "") + "".join(free_labels)):
            if alphabet != "digits" or not strangers <= set(_CHARACTERS["math"]):
                raise InkError(f"allow has {min(strangers)!r}, which the alphabet {alphabet} does not have.")
            alphabet = "math"
    adapter = classifier if model is not None and isinstance(classifier, Adapter) else None
    grammar = Grammar(alphabet, None if length is None else int(length), allow, free_labels)
    return Options(grammar, classifier, model is not None and not adapter, adapter)
