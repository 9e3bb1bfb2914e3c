"""Remember what was worked out with a classifier, so that a new stroke costs only the work near it."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from inkdigit.glyph.classifier import Classifier

Question = TypeVar("Question")
Answer = TypeVar("Answer")

MOST_ANSWERS = 4096
"""For each classifier. A drawing of 1,000 symbols needs about half as many."""

memories: WeakKeyDictionary[Classifier, OrderedDict[Hashable, Any]] = WeakKeyDictionary()


def recall(
    classifier: Classifier,
    questions: Sequence[Question],
    keys: Sequence[Hashable | None],
    work_out: Callable[[list[Question]], list[Answer]],
) -> list[Answer]:
    """Answer from memory where a key is known, and the rest with one call. A key of None is not kept."""
    memory = memories.get(classifier)
    if memory is None:
        memory = memories[classifier] = OrderedDict()
    answers = [memory.pop(key, None) for key in keys]
    if missing := [index for index, answer in enumerate(answers) if answer is None]:
        for index, answer in zip(missing, work_out([questions[index] for index in missing]), strict=True):
            answers[index] = answer
    memory.update(zip(keys, answers, strict=True))  # at the end, as the last to be forgotten
    memory.pop(None, None)
    while len(memory) > MOST_ANSWERS:
        memory.popitem(last=False)
    return answers
