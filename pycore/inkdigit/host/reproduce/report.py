"""What an experiment leaves behind: a Markdown page of tables, also printed, and its plots."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure


class Report:
    """Writes `<name>.md` and `<name>-<plot>.png` in a folder, each part as soon as it is known."""

    def __init__(self, folder: Path, name: str, title: str) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.path = folder / f"{name}.md"
        self.parts: list[str] = []
        self.say(f"# {title}")

    def say(self, text: str) -> None:
        print(text, end="\n\n", flush=True)
        self.parts.append(text)
        self.path.write_text("\n\n".join(self.parts) + "\n", encoding="utf-8")

    def table(self, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        cells = [list(header), *([str(cell) for cell in row] for row in rows)]
        widths = [max(3, *map(len, column)) for column in zip(*cells, strict=True)]
        cells.insert(1, ["-" * width for width in widths])
        self.say("\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in cells))

    def plot(self, name: str, caption: str, figure: Figure) -> None:
        path = self.path.with_name(f"{self.path.stem}-{name}.png")
        figure.savefig(path, dpi=100)
        self.say(f"![{caption}]({path.name})")


def new_plot(rows: int = 1, columns: int = 1, size: tuple[float, float] = (7, 3.8)) -> tuple[Figure, Any]:
    """A figure and its axes, in the style that all the reports share."""
    figure = Figure(figsize=size, layout="constrained")
    axes = figure.subplots(rows, columns)
    for panel in figure.axes:
        panel.spines[["top", "right"]].set_visible(False)
        panel.grid(color="0.92")
        panel.set_axisbelow(True)
    return figure, axes
