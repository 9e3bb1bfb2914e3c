"""Pictures to pieces of ink, in NumPy alone."""

from inkdigit.picture.page import ink_map

__all__ = ["ink_map"]
