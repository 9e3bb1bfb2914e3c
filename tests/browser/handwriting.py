"""A made-up hand, and a mouse, fingers and a pen to write it with."""

import numpy as np

# Each symbol is strokes of "x,y" knots, 100 units high. A repeated knot makes a corner.
SHAPES = {
    "0": ["32,0 8,18 0,58 12,94 32,99 52,72 56,28 42,2 27,3"],
    "1": ["8,0 5,50 0,100"],
    "2": ["2,22 18,2 44,4 52,28 30,66 0,98 0,98 30,95 60,98"],
    "3": ["4,12 28,0 50,14 42,36 20,46 20,46 48,54 54,80 28,100 0,88"],
    "4": ["28,0 16,32 0,64 0,64 32,63 64,61", "48,16 45,58 42,100"],
    "5": ["12,2 9,22 5,44 5,44 32,36 54,58 46,90 20,100 0,88", "12,2 34,2 58,0"],
    "6": ["44,0 16,24 0,68 14,98 42,95 52,68 32,52 3,68"],
    "7": ["0,3 30,3 60,0 60,0 38,48 20,100"],
    "8": ["48,12 28,0 6,18 26,47 50,76 28,100 2,80 24,50 48,22 46,9"],
    "9": ["50,10 28,0 4,18 6,42 28,45 51,12 51,12 47,56 40,100"],
    "-": ["0,53 20,52 42,51"],
    ".": ["0,97"],
    "+": ["0,52 26,51 52,50", "27,24 26,51 25,78"],
    "=": ["0,38 26,37 52,36", "0,66 26,65 52,64"],
    "/": ["44,-6 22,50 0,106"],
    "<": ["54,20 0,52 0,52 54,82"],
    ">": ["0,20 54,50 54,50 0,82"],
    "I": ["4,0 2,50 0,100"],
    "V": ["0,0 14,52 29,100 29,100 45,48 62,0"],
    "X": ["0,0 30,52 60,100", "62,0 30,48 0,100"],
    "~": ["0,40 60,5 10,80 85,20 20,100 95,50 5,15 90,90 45,0 40,95 100,10 0,70"],
}
GAP = 24


def ink(text, height=100):
    """The strokes of a text, centred on the origin. A space separates numbers; ``~`` is a scribble."""
    strokes = []
    for row, line in enumerate(text.split("\n")):
        left = 0
        for symbol in line:
            shape = [_spline(stroke) + np.array([left, 170 * row]) for stroke in SHAPES.get(symbol, [])]
            left = max(stroke[:, 0].max() for stroke in shape) + GAP if shape else left + 120
            strokes += shape
    points = np.concatenate(strokes)
    centre = (points.min(axis=0) + points.max(axis=0)) / 2
    return [((stroke - centre) * height / 100).round(1).tolist() for stroke in strokes]


def _spline(stroke):
    """A Catmull-Rom curve through the knots."""
    knots = np.array([knot.split(",") for knot in stroke.split()], float)
    padded = np.concatenate([knots[:1], knots, knots[-1:]])
    t = np.linspace(0, 1, 3, endpoint=False)[:, None]
    spans = [
        b + t * (c - a) / 2 + t**2 * (a - 2.5 * b + 2 * c - d / 2) + t**3 * (3 * (b - c) + d - a) / 2
        for a, b, c, d in zip(padded, padded[1:], padded[2:], padded[3:], strict=False)
        if (b != c).any()
    ]
    return np.concatenate([*spans, knots[-1:]])


def centre_of(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class Hand:
    """Writes on a pad with real input events. Points are offsets from the surface's centre."""

    def __init__(self, page, pad="#pad"):
        self.surface = page.locator(pad).locator("[part=surface]")
        self._session = page.context.new_cdp_session(page)

    def write(self, text, height=100, tool="mouse"):
        for stroke in ink(text, height):
            self.stroke(stroke, tool)

    def stroke(self, points, tool="mouse", **contact):
        self.surface.scroll_into_view_if_needed()
        first, *rest = [point | contact for point in self.on_screen(points)]
        if tool == "touch":
            self.touch("touchStart", first)
            for point in rest:
                self.touch("touchMove", point)
            self.touch("touchEnd")
        else:
            self.pointer("mousePressed", first, tool)
            for point in rest:
                self.pointer("mouseMoved", point, tool)
            self.pointer("mouseReleased", [first, *rest][-1], tool)

    def scratch(self, left, right, height=100, tool="mouse"):
        """A zigzag, eight sweeps long."""
        places = np.linspace(left, right, 9)
        self.stroke([[x, height / 2 * (-1) ** step] for step, x in enumerate(places)], tool)

    def rest(self):
        """Long enough for what comes next not to belong to the same symbol."""
        self.surface.page.wait_for_timeout(700)

    def on_screen(self, points):
        x, y = centre_of(self.surface)
        return [{"x": x + dx, "y": y + dy} for dx, dy in points]

    def touch(self, kind, *contacts):
        self._session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": list(contacts)})

    def pointer(self, kind, point, tool):
        buttons = 0 if kind == "mouseReleased" else 1
        event = {"type": kind, "button": "left", "buttons": buttons, "clickCount": 1, "pointerType": tool}
        self._session.send("Input.dispatchMouseEvent", event | point)


PHONE = {
    "viewport": {"width": 390, "height": 760},
    "device_scale_factor": 3,
    "has_touch": True,
    "is_mobile": True,
}
