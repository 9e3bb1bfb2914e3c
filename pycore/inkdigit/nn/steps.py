"""Slow work is written as a generator, so that a browser can report progress and do other work in between."""

from collections.abc import Generator
from typing import TypeVar

Result = TypeVar("Result")
Steps = Generator[object, None, Result]


def finish(steps: Steps[Result]) -> Result:
    """Run the steps without a pause."""
    try:
        while True:
            next(steps)
    except StopIteration as end:
        result: Result = end.value
        return result
