"""Read handwritten digits and Roman numerals from pen strokes or pictures."""

from inkdigit.errors import InkError
from inkdigit.pages import read_pages
from inkdigit.reader import read
from inkdigit.reading import Reading

__version__ = "0.2.0"
__all__ = ["InkError", "Reading", "read", "read_pages"]
