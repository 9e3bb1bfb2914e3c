"""Synthesise samples in other processes, a few rounds ahead of the training that needs them."""

import multiprocessing
import os
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from functools import cache
from typing import Any, Self

import cv2
import numpy as np
from numpy.random import Generator

Part = tuple[Any, ...]
Synthesiser = tuple[Any, ...]
"""A class and its arguments, so that each process can make its own. Given a Generator, it makes a Part."""

_ROUNDS_KEPT, _ROUNDS_AHEAD, _ROUNDS_ORDERED = 24, 4, 8
_TASK = 32  # parts


class Stream:
    """Rounds 0 to `last` of `fresh` parts each. They depend on the seed, and not on the number of cores."""

    def __init__(self, synthesiser: Synthesiser, seed: int, fresh: int, last: int) -> None:
        self._synthesiser, self._seed, self._fresh, self._last = synthesiser, seed, fresh, last
        self._rounds: dict[int, list[Future[list[Part]]]] = {}
        self._processes = ProcessPoolExecutor(
            max((os.cpu_count() or 1) - 1, 1),
            multiprocessing.get_context("spawn"),  # JAX has threads, which a fork would break
            cv2.setNumThreads,
            (1,),
        )

    def parts(self, number: int) -> list[Part]:
        """Those that a round learns from: its own, and those of the rounds around it."""
        wanted = range(max(number - _ROUNDS_KEPT, 0), min(number + _ROUNDS_ORDERED, self._last + 1))
        self._rounds = {one: self._rounds.get(one) or self._order(one) for one in wanted}
        tasks = (task for one in wanted if one < number + _ROUNDS_AHEAD for task in self._rounds[one])
        return [part for task in tasks for part in task.result()]

    def _order(self, number: int) -> list[Future[list[Part]]]:
        return [
            self._processes.submit(
                _make, self._synthesiser, [self._seed, 0, number, first], min(_TASK, self._fresh - first)
            )
            for first in range(0, self._fresh, _TASK)
        ]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._processes.shutdown(cancel_futures=True)


def _make(synthesiser: Synthesiser, seed: list[int], count: int) -> list[Part]:
    synthesise, rng = _opened(*synthesiser), np.random.default_rng(seed)
    return [synthesise(rng) for _ in range(count)]


@cache
def _opened(kind: Callable[..., Callable[[Generator], Part]], *arguments: Any) -> Callable[[Generator], Part]:
    return kind(*arguments)
