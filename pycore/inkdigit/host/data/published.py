"""Where each public data set is published, and how it is laid out in the data folder."""

_UCI = "https://archive.ics.uci.edu/dataset"
_SUDOKU = "https://github.com/AlexKubiesa/sudoku-scanner"
_ROWS = "each line a sample's text, writer, split and strokes"

PUBLISHED = {
    "usps": ("https://hastie.su.domains/ElemStatLearn/", "zip.train.gz and zip.test.gz"),
    "pendigits.zip": (f"{_UCI}/81", "only pendigits-orig.tra and pendigits-orig.tes, uncompressed"),
    "uji.zip": (f"{_UCI}/160", "UJIpenchars-w01 to UJIpenchars-w11"),
    "roman.zip": (
        "https://https-deeplearning-ai.github.io/data-centric-comp/",
        "train/NUMERAL/*.png and val/NUMERAL/*.png",
    ),
    "book-digits.zip": (
        "https://www.manning.com/books/machine-learning-in-action",
        "trainingDigits/ and testDigits/, from chapter 2 of the source code",
    ),
    "sudoku-cells.zip": (_SUDOKU, "DIGIT/N.jpg and blank/N.jpg"),
    "sudoku-photos.zip": (_SUDOKU, "N.jpg, with its grid in N.txt"),
    "cheques.zip": ("https://github.com/Fzkuji/Labeled_ORAND-CAR-A", "DIGITS_N.jpg"),
    "logbook.zip": (
        "https://github.com/Charitable-Analytics-International/AI4Good---Meza-OCR-Challenge",
        "cell_images/training_set/N.jpg and cell_images/training_set_values.txt",
    ),
    "quickdraw.zip": (
        "https://github.com/googlecreativelab/quickdraw-dataset",
        "doodles.ndjson, raw drawings",
    ),
    "unipen.zip": (
        "https://doi.org/10.5281/zenodo.1195803",
        f"symbols.jsonl, strings.jsonl and words.jsonl, {_ROWS}",
    ),
    "crohme.zip": (
        "https://www.isical.ac.in/~crohme/",
        f"numbers.jsonl, sums.jsonl and stacked.jsonl, {_ROWS}",
    ),
    "photos.zip": (
        "various GitHub repositories, so bring your own",
        "pictures, and labels.json with the file, text and kind of each",
    ),
}
"""The address and the layout, by name in the data folder."""


def how_to_get(name: str) -> str:
    """Advice for a file that is missing from the data folder."""
    name = name.partition("/")[0]
    if name not in PUBLISHED:
        return "See docs/own-data.md."
    address, layout = PUBLISHED[name]
    return f"{name} should hold {layout}. It comes from {address}"
