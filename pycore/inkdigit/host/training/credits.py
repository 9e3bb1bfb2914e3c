"""What a model's card says of each data set that it learnt from: the part, the makers and the terms."""

_UNSTATED = "no licence stated in the copy used"
_PENDIGITS = "UCI pendigits, {} (Alpaydin and Alimoglu; CC BY 4.0)"

MNIST = "MNIST, the first 55,000 training images (LeCun, Cortes and Burges; CC BY-SA 3.0)"
USPS = f"USPS, the first 6,291 training images (LeCun et al., AT&T; {_UNSTATED})"
PENDIGITS = _PENDIGITS.format("training writers 1 to 26")
PENDIGITS_VALIDATION = _PENDIGITS.format("writers 27 to 30")
UJI = "UCI UJI Pen Characters, writers 1 to 6 (Llorens et al.; CC BY 4.0)"
UNIPEN = "UNIPEN train_r01_v07, the training writers (International Unipen Foundation; CC BY 4.0)"
QUICK_DRAW = "Quick, Draw!, 4,000 doodles (Google; CC BY 4.0)"
LOGBOOK = f"Meza OCR Challenge, five sevenths of the cells (Charitable Analytics International; {_UNSTATED})"
ROMAN = (
    f"Data-Centric AI Competition 2021, nine tenths of train (DeepLearning.AI and Landing AI; {_UNSTATED})"
)

PENS = [PENDIGITS, UJI, UNIPEN, QUICK_DRAW]
_SYNTHETIC = "synthesised strokes, and print in the DejaVu, STIX, Computer Modern and Aileron typefaces"
GLYPHS = {"digits": [MNIST, USPS, PENDIGITS, UJI, _SYNTHETIC], "roman": [ROMAN, UJI, _SYNTHETIC]}
"""For the glyph classifiers, by alphabet."""


def of_lines(*, has_more_fonts: bool) -> list[str]:
    """For the line networks and the detector."""
    synthetic = "synthesised strokes and paper, and print in Matplotlib's typefaces"
    return [MNIST, USPS, *PENS, LOGBOOK, ROMAN, synthetic + " and other open ones" * has_more_fonts]
