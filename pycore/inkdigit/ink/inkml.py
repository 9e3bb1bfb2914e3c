"""The traces of a W3C InkML document."""

import re
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from inkdigit.errors import InkError

_XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
# Values need no space between them where a sign or a mark of their order parts them.
_VALUE = re.compile(r"""([!'"]?)\s*(-?\s*(?:#[\dA-F]+|(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)|[TF*?])""")
_ORDERS = {"!": 0, "'": 1, '"': 2}

Axis = tuple[int, int]
"""A channel's place among a point's values, and -1 if it runs backwards, else 1."""


def parse_inkml(document: str | bytes, max_points: int) -> list[list[tuple[float, float]]]:
    """The x and y of each trace that the pen drew.

    >>> parse_inkml("<ink><trace>10 0, '2'5, 2 5</trace></ink>", 9)
    [[(10.0, 0.0), (12.0, 5.0), (14.0, 10.0)]]
    """
    try:
        root = ElementTree.fromstring(document)
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        raise InkError(f"The InkML is not valid XML: {error}.") from None
    if (name := root.tag.rpartition("}")[2]) != "ink":
        raise InkError(f"This XML is <{name}>, not InkML's <ink>.")
    axes, texts = _axes(root), [trace.text or "" for trace in _drawn(root)]
    if sum(text.count(",") for text in texts) > max_points:
        raise InkError(f"The ink has more points than the limit of {max_points:,}.")
    strokes = []
    for number, text in enumerate(texts, 1):
        points = [_VALUE.findall(point) for point in text.split(",") if point.strip()]
        try:
            xs, ys = (_decode([point[place] for point in points], sign) for place, sign in axes)
        except (IndexError, ValueError, OverflowError):
            raise InkError(f"Trace {number} of the InkML has a point without an X and a Y.") from None
        strokes.append(list(zip(xs, ys, strict=True)))
    return strokes


def _drawn(root: Element) -> list[Element]:
    """Not the pen's moves in the air, nor what is defined but never shown."""
    shown = {view.get("traceDataRef", "").removeprefix("#") for view in root.iterfind(".//{*}traceView")}
    hidden = set(root.iterfind("{*}definitions//{*}trace"))
    for defined in root.iterfind("{*}definitions//*"):
        if defined.get(_XML_ID, defined.get("id")) in shown:
            hidden -= set(defined.iter())
    return [
        each for each in root.iterfind(".//{*}trace") if each not in hidden and each.get("type") != "penUp"
    ]


def _axes(root: Element) -> tuple[Axis, ...]:
    found = set()
    for layout in root.iterfind(".//{*}traceFormat"):
        channels = {
            channel.get("name"): (place, -1 if channel.get("orientation") == "-ve" else 1)
            for place, channel in enumerate(layout.iterfind("{*}channel"))
        }
        if not {"X", "Y"} <= channels.keys():
            raise InkError("The InkML has a traceFormat without the channels X and Y.")
        found.add((channels["X"], channels["Y"]))
    if len(found) > 1:
        raise InkError("The InkML has several traceFormats, which differ in X and Y.")
    return found.pop() if found else ((0, 1), (1, 1))


def _decode(values: list[tuple[str, str]], sign: int) -> list[float]:
    """A value is a position, a step or a change of step, by the last mark seen; * repeats the last."""
    positions: list[float] = []
    order = 0
    position = step = change = 0.0
    for mark, text in values:
        order = _ORDERS.get(mark, order)
        value = (position, step, change)[order] if text == "*" else _number("".join(text.split()))
        new_step = (value - position if positions else 0, value, step + value)[order]
        position = position + new_step if order else value
        step, change = new_step, new_step - step
        positions.append(sign * position)
    return positions


def _number(text: str) -> float:
    return float(int(text.replace("#", ""), 16) if "#" in text else text)
