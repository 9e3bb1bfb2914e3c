"""What the line network sees and what it can answer."""

HEIGHT = 32
"""A strip is float32 of shape (HEIGHT, width, 3): ink, then the pen's direction along x and y."""

COLUMN = 4
"""The network's stride in pixels. A strip's width is a multiple of it."""

FRAME = 2
"""Pixels to each answer: two for a column, so that the narrow 111 has room for blanks in between."""

GUTTER = 3 * COLUMN
"""No layer reaches across a gap so wide, so strips can be laid side by side and read at once."""

BOX_UNIT = 16
"""Pixels to one unit of the box head: left and right from the frame; top, bottom and bar from the middle."""

ROMAN_WIDENING = 1.5
"""Pictures of Roman numerals are stretched by so much, since their stems stand closer than digits do."""

BLANK, OTHER, STRUCK, FRACTION = "<blank>", "<other>", "<struck>", "<fraction>"
SPANS = (OTHER, STRUCK, FRACTION)
"""These are answered at every frame that they cover; any other class, once."""

DIGITS = "0123456789"
SIGNS = ".,-+×÷/=<>()%:$€£¥^"
LETTERS = "IVXLCDM"
CLASSES = (BLANK, *DIGITS, *SIGNS, *LETTERS, *SPANS)
