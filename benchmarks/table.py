"""Figures as Markdown, a row at a time."""


def heading(title: str, *columns: str) -> None:
    print(f"\n## {title}\n")
    row(*columns)
    print("|" + "---|" * len(columns))


def row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def ms(milliseconds: float) -> str:
    return f"{milliseconds:,.0f} ms" if milliseconds >= 99.5 else f"{milliseconds:.3g} ms"


def mb(size: float) -> str:
    return f"{size / 1e6:,.0f} MB" if size >= 2e7 else f"{size / 1e6:.2f} MB"


def at_most(figure: float, target: float, unit: str = "") -> str:
    return f"{figure:.2f}{unit} (target: at most {target:g})"


def at_least(figure: float, target: float, unit: str = "") -> str:
    return f"{figure:.2f}{unit} (target: at least {target:g})"
