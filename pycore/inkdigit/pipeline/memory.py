"""Remember what was read with a classifier, so that a new stroke costs only the work near it."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from inkdigit.glyph.classifier import Classifier
from inkdigit.nn.arrays import Strokes

Answer = TypeVar("Answer")

MOST_ANSWERS = 2048
"""For each classifier. A drawing of 1,000 symbols needs over half as many."""

memories: WeakKeyDictionary[Classifier, OrderedDict[Hashable, Any]] = WeakKeyDictionary()


def recall(classifier: Classifier, key: Hashable, work_out: Callable[[], Answer]) -> Answer:
    """Answer from memory if the key is known. The answer that has gone unused longest is forgotten first."""
    memory = memories.get(classifier)
    if memory is None:
        memory = memories[classifier] = OrderedDict()
    answer: Answer = memory.pop(key) if key in memory else work_out()
    memory[key] = answer
    if len(memory) > MOST_ANSWERS:
        memory.popitem(last=False)
    return answer


def fingerprint(strokes: Strokes) -> tuple[tuple[int, bytes], ...]:
    """Hashes are 32 bits wide in Pyodide; the first points keep two that collide apart."""
    return tuple([(hash(stroke.tobytes()), stroke[0].tobytes()) for stroke in strokes])
