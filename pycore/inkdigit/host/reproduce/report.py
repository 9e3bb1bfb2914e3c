"""What an experiment leaves behind: a Markdown page of tables, also printed, and its plots."""

from collections.abc import Iterable, Sequence
from io import BytesIO
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

from inkdigit.host.files import refuse_strangers, write_together


class Report:
    """Prints each part as soon as it is known. Only `save` touches `<name>.md` and the files beside it."""

    def __init__(self, folder: Path, name: str, title: str) -> None:
        self.path = folder / f"{name}.md"
        self.parts: list[str] = []
        self._attached: dict[Path, bytes] = {}
        self.say(f"# {title}")
        self._check_room()

    def say(self, text: str) -> None:
        print(text, end="\n\n", flush=True)
        self.parts.append(text)

    def table(self, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        cells = [list(header), *([str(cell) for cell in row] for row in rows)]
        widths = [max(3, *map(len, column)) for column in zip(*cells, strict=True)]
        cells.insert(1, ["-" * width for width in widths])
        self.say("\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in cells))

    def plot(self, name: str, caption: str, figure: Figure) -> None:
        file = BytesIO()
        figure.savefig(file, dpi=100, format="png")
        self.say(f"![{caption}]({self.attach(f'{name}.png', file.getvalue())})")

    def attach(self, ending: str, content: bytes) -> str:
        """Add a file, and give its name."""
        path = self.path.with_name(f"{self.path.stem}-{ending}")
        self._attached[path] = content
        return path.name

    def save(self) -> None:
        self._check_room()
        write_together({self.path: ("\n\n".join(self.parts) + "\n").encode(), **self._attached})

    def _check_room(self) -> None:
        """An earlier report is known by its title."""
        if not (self.path.is_file() and self.path.read_bytes().splitlines()[:1] == [self.parts[0].encode()]):
            refuse_strangers([self.path, *self._attached], "report")


def new_plot(rows: int = 1, columns: int = 1, size: tuple[float, float] = (7, 3.8)) -> tuple[Figure, Any]:
    """A figure and its axes, in the style that all the reports share."""
    figure = Figure(figsize=size, layout="constrained")
    axes = figure.subplots(rows, columns)
    for panel in figure.axes:
        panel.spines[["top", "right"]].set_visible(False)
        panel.grid(color="0.92")
        panel.set_axisbelow(True)
    return figure, axes
