"""Reading in CPython: through `inkdigit.read`, and through the command line."""

import compileall
import json
import subprocess
import sys
import time
import tracemalloc
from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
from sklearn.neighbors import KNeighborsClassifier

import inkdigit
from inkdigit.glyph.model import model_names
from inkdigit.host.reproduce.knn import book_digits
from inkdigit.methods.knn import Neighbours
from inkdigit.nn.arrays import Array
from inkdigit.pipeline.memory import memories
from inputs import EXAMPLE_COUNTS, SYMBOL_COUNTS
from stage import Stage
from table import at_least, at_most, heading, mb, ms, row

READ = ("-m", "inkdigit", "read")
# A child's peak memory starts from its parent's, so the parent has to be small.
LAUNCHER = """import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run([sys.executable, *sys.argv[1:]], check=True, capture_output=True)
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
print([1000 * (time.perf_counter() - start), peak])"""


def beside_peers(stage: Stage) -> None:
    heading("In CPython", "Task", "inkdigit", "Peer", "Ratio")
    _knn_beside_peers(stage)
    _command_beside_numpy(stage)


def _knn_beside_peers(stage: Stage) -> None:
    (train, labels), (test, _) = book_digits(stage.inputs.data)
    train, test = (bitmaps.reshape(len(bitmaps), -1).astype(float) for bitmaps in (train, test))
    classes, runs = labels.astype(int), range(stage.runs)
    ours, theirs = Neighbours(train, classes), KNeighborsClassifier(3).fit(train, classes)
    book = median_time([lambda: [_book_classify(query, train, classes, 3) for query in test]])
    whole = median_time(lambda: Neighbours(train, classes).predict(test, 3) for _ in runs)
    whole_peer = median_time(lambda: KNeighborsClassifier(3).fit(train, classes).predict(test) for _ in runs)
    one = median_time(partial(ours.predict, query[None], 3) for query in test)
    one_peer = median_time(partial(theirs.predict, query[None]) for query in test)

    faster = " × as fast"
    row(
        "KNN, the book's test set",
        ms(whole),
        f"the book's loop: {ms(book)}",
        at_least(book / whole, 30, faster),
    )
    row("The same", "", f"scikit-learn: {ms(whole_peer)}", f"{whole_peer / whole:.2f}{faster}")
    row("KNN, one query", ms(one), f"scikit-learn: {ms(one_peer)}", at_least(one_peer / one, 2, faster))


def _command_beside_numpy(stage: Stage) -> None:
    _compile_package()
    commands = ((*READ, stage.inputs.ink(1)), (*READ, stage.inputs.pictures["28×28"]), ("-c", "import numpy"))
    rounds = [[process(*command)[0] for command in commands] for _ in range(3 * stage.runs)]
    ink, picture, numpy = map(median, zip(*rounds, strict=True))
    for name, taken in (("an ink file", ink), ("a small PNG", picture)):
        ratio = at_most(taken / numpy, 2, " × the time")
        row(f"`inkdigit read` of {name}", ms(taken), f"`import numpy`: {ms(numpy)}", ratio)


def by_size(stage: Stage) -> None:
    inputs = stage.inputs
    _compile_package()
    heading(
        "By size, in CPython", "Input", "`inkdigit.read`", "Peak allocated", "`inkdigit read`", "Peak memory"
    )
    for count in SYMBOL_COUNTS:
        _both_ways(stage, f"Ink, symbols: {count:,}", inputs.ink(count))
    _both_ways(stage, "Ink, symbols: 20, with `length`", inputs.ink(20), length=20)
    _both_ways(stage, "A sum of 17 symbols", inputs.sum(), alphabet="math")
    _both_ways(stage, "Ink, symbols: 20, with `allow`", inputs.ink(20), allow="0123456789")
    for count in (1, 100):
        _both_ways(stage, f"InkML, symbols: {count}", inputs.inkml(count))
    for model in sorted(set(model_names()) - {"cnn"}):
        _both_ways(stage, f"Ink, symbols: 1, with `{model}`", inputs.ink(1), model=model)
    row("A folder of 1,000 ink files", "", "", *_command_costs(stage, inputs.ink_folder(1000)))
    for name, path in inputs.pictures.items():
        _both_ways(stage, f"Picture, {name}", path)
    for count in EXAMPLE_COUNTS:
        _both_ways(
            stage, f"{count:,} taught examples: a digit", inputs.ink(1), model=inputs.taught_set(count)
        )


def _both_ways(stage: Stage, name: str, source: Path, **options: Any) -> None:
    def read() -> None:
        memories.clear()  # Or every run but the first would only remember.
        inkdigit.read(source, **options)

    read()
    taken = median_time([read] * stage.runs)
    tracemalloc.start()
    read()
    allocated = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    flags = [f"--{option}={value}" for option, value in options.items()]
    row(name, ms(taken), mb(allocated), *_command_costs(stage, source, *flags))


def _command_costs(stage: Stage, *arguments: str | Path) -> tuple[str, str]:
    times, peaks = zip(*(process(*READ, *arguments) for _ in range(stage.runs)), strict=True)
    return ms(median(times)), mb(max(peaks))


def _compile_package() -> None:
    """As pip does when it installs, and has done for NumPy."""
    compileall.compile_dir(Path(inkdigit.__file__).parent, quiet=1)


def _book_classify(query: Array, samples: Array, labels: Array, k: int) -> int:
    """The book's steps: tile the query, subtract, square, sum, root, sort everything, and vote."""
    distances = ((np.tile(query, (len(samples), 1)) - samples) ** 2).sum(axis=1) ** 0.5
    return int(Counter(labels[distances.argsort()[:k]]).most_common(1)[0][0])


def median_time(tasks: Iterable[Callable[[], object]]) -> float:
    times = []
    for task in tasks:
        start = time.perf_counter()
        task()
        times.append(1000 * (time.perf_counter() - start))
    return median(times)


def process(*arguments: str | Path) -> list[float]:
    """The time and the peak memory of a whole Python process."""
    return list(json.loads(subprocess.check_output([sys.executable, "-c", LAUNCHER, *arguments])))
