"""Pictures for the tests, drawn from a few pen paths so that no data set is needed."""

import io

import numpy as np
from PIL import Image, ImageChops, ImageDraw


def _arc(x, y, wide, high, start, stop):
    angles = np.radians(np.linspace(start, stop, 24))
    return np.stack([x + wide * np.cos(angles), y + high * np.sin(angles)], 1).tolist()


# One unit high, y down.
SHAPES = {
    "0": [_arc(0.3, 0.5, 0.3, 0.5, -90, -450)],
    "1": [[(0.06, 0), (0, 1)]],
    "2": [[*_arc(0.3, 0.27, 0.28, 0.27, 190, 400), (0, 1), (0.62, 0.98)]],
    "3": [[*_arc(0.27, 0.24, 0.26, 0.24, 200, 450), *_arc(0.27, 0.74, 0.3, 0.26, -90, 155)]],
    "4": [[(0.15, 0), (0, 0.6), (0.65, 0.58)], [(0.5, 0.05), (0.46, 1)]],
    "5": [[(0.58, 0), (0.1, 0.02), *_arc(0.26, 0.7, 0.32, 0.3, -130, 145)]],
    "6": [[*_arc(0.5, 0.68, 0.48, 0.68, 265, 180), *_arc(0.3, 0.73, 0.28, 0.27, 180, -170)]],
    "7": [[(0, 0.02), (0.62, 0), (0.2, 1)]],
    "8": [_arc(0.3, 0.23, 0.24, 0.23, 90, 450), _arc(0.3, 0.73, 0.3, 0.27, -90, 270)],
    "9": [[*_arc(0.28, 0.26, 0.28, 0.26, -10, -370), (0.48, 1)]],
    "-": [[(0, 0.52), (0.45, 0.5)]],
    ",": [[(0.09, 0.9), (0.07, 1.05), (0, 1.2)]],
    ".": [[(0, 0.96), (0.02, 0.97)]],
    "I": [[(0.02, 0), (0, 1)]],
    "V": [[(0, 0), (0.33, 1), (0.68, 0)]],
    "X": [[(0, 0), (0.66, 1)], [(0.66, 0), (0, 1)]],
}


def strokes_of(text, height, origin, gap=0.25, leading=1.8):
    strokes = []
    for row, line in enumerate(text.split("\n")):
        x = 0.0
        for symbol in line:
            shape = [np.array(path, float) for path in SHAPES.get(symbol, [])]
            strokes += [(path + np.array([x, leading * row])) * height + origin for path in shape]
            x += gap + max((path[:, 0].max() for path in shape), default=1)
    return strokes


def written(text, height=48, ink="black", paper="white", mode="RGB", margin=0.8, pen=0.08, gap=0.25):
    """A clean picture of `text`, whose first digit starts `margin` heights from the top left corner."""
    strokes = strokes_of(text, 4 * height, 4 * margin * height, gap)
    size = np.concatenate(strokes).max(0) / 4 + margin * height
    image = Image.new(mode, tuple(4 * size.astype(int)), paper)
    draw, radius = ImageDraw.Draw(image), 2 * pen * height
    for stroke in strokes:
        draw.line(stroke.ravel().tolist(), ink, round(2 * radius), joint="curve")
        for x, y in stroke[[0, -1]]:
            draw.ellipse([x - radius, y - radius, x + radius, y + radius], ink)
    return image.reduce(4)


def drawn_on(image, *shapes, colour="black", width=2):
    """The image with ("line" | "rectangle" | "ellipse", coordinates) printed on it."""
    layer = Image.new("RGB", image.size, "white")
    for kind, where in shapes:
        paint = {"fill" if kind == "line" else "outline": colour}
        getattr(ImageDraw.Draw(layer), kind)(where, width=width, **paint)
    return ImageChops.multiply(image, layer)


def encoded(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def stored_sideways(image):
    """A JPEG as a phone held upright writes it: the pixels on their side, and a tag that says so."""
    exif = Image.Exif()
    exif[0x0112] = 6
    return encoded(image.transpose(Image.Transpose.ROTATE_90), "JPEG", exif=exif, quality=90)


def text_bitmap(digit):
    image = written(digit, 28, mode="L", margin=0.1, pen=0.17)
    square = Image.new("L", (32, 32), 255)
    square.paste(image, (4, 0))
    return "".join("".join(map(str, row)) + "\n" for row in (np.asarray(square) < 128).astype(int))


def saved_every_way(text):
    """File names and contents of one piece of writing, as cameras, scanners and editors save it."""
    image = written(text)
    grey = np.asarray(image.convert("L"))
    return {
        "plain.png": encoded(image),
        "photo.jpg": encoded(image, "JPEG", quality=60),
        "progressive.jpg": encoded(image, "JPEG", progressive=True),
        "sideways.jpg": stored_sideways(image),
        "cmyk.jpg": encoded(image.convert("CMYK"), "JPEG"),
        "lossy.webp": encoded(image, "WEBP"),
        "bitmap.bmp": encoded(image, "BMP"),
        "palette.png": encoded(image.quantize(8)),
        "one-bit.png": encoded(Image.fromarray(grey > 128)),
        "16-bit.png": encoded(Image.fromarray(grey.astype(np.uint16) * 200 + 9000)),
        "black-on-clear.png": encoded(written(text, mode="RGBA", paper=(0, 0, 0, 0))),
        "white-on-clear.png": encoded(written(text, mode="RGBA", ink="white", paper=(255, 255, 255, 0))),
        "palette-on-clear.png": encoded(written(text, mode="RGBA", paper=(0, 0, 0, 0)).quantize(8)),
        "chalk.png": encoded(written(text, ink="#ddd", paper="#243")),
        "really-a-png.jpg": encoded(image),
    }


def unreadable_files():
    """File names, contents, and a word that the refusal must hold."""
    png = encoded(written("407"))
    return [
        ("photo.heic", b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(99), "HEIC"),
        ("scan.pdf", b"%PDF-1.7\n" + bytes(99), "PDF"),
        ("cut.png", png[:40], "damaged"),
        ("nothing.png", b"", "empty"),
        ("notes.txt", b"milk, eggs", "not a PNG"),
        ("ragged.txt", b"0110\n010\n", "Line 2"),
        ("vast.png", encoded(Image.new("1", (12_000, 11_000))), "120 megapixels"),
    ]
