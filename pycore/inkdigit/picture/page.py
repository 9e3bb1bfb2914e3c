"""From pixels to the ink alone. What only a photo needs is imported late, so a thumbnail is read sooner."""

from typing import NamedTuple

from inkdigit.nn.arrays import Array, Box
from inkdigit.picture.filters import Floats
from inkdigit.picture.grey import to_grey
from inkdigit.picture.marks import Marks
from inkdigit.picture.patches import Patch
from inkdigit.picture.samples import sample_ink, sample_patches

Area = tuple[int, int, int, int]
"""Left, top, right and bottom in the source's pixels."""


class Page(NamedTuple):
    """What was `found` in an `area` of the source, with one pixel to `scale` of its.

    That is the marks on the paper or, if all the picture is one piece of writing, just its ink,
    which is what was written with the probability `trust`.
    `closer` is set if the writing is too small at this scale, and all lies in a part that needs less.
    """

    found: Marks | Floats
    scale: int
    area: Area
    closer: Area | None = None
    trust: float = 1.0

    @property
    def marks(self) -> Marks | None:
        return self.found if isinstance(self.found, Marks) else None

    def patches(self) -> list[Patch]:
        if isinstance(self.found, Marks):
            from inkdigit.picture.mending import mended_patches

            return mended_patches(self.found)
        patches = sample_patches(self.found)
        for patch in patches:
            patch.trust = self.trust
        return patches

    def in_source(self, box: Box) -> Area:
        """A box of this page in the source's pixels, cut to `area`."""
        left, top, right, bottom = self.area
        xs = [min(max(left + int(x) * self.scale, left), right) for x in box[::2]]
        ys = [min(max(top + int(y) * self.scale, top), bottom) for y in box[1::2]]
        return xs[0], ys[0], xs[1], ys[1]

    def writing(self) -> Floats:
        """The ink, from 0 to 1."""
        return self.found.writing() if isinstance(self.found, Marks) else self.found


def clean(
    array: Array, scale: int = 1, origin: tuple[int, int] = (0, 0), *, flat_symbols: bool = False
) -> Page:
    """Find the writing in `array`, which a decoder has cropped at `origin` and reduced by `scale`.

    With `flat_symbols`, level strokes may be all there is to read, as in 二.
    """
    grey, factor = to_grey(array)
    area = *origin, origin[0] + array.shape[1] * scale, origin[1] + array.shape[0] * scale
    scale *= factor
    if (ink := sample_ink(grey)) is not None:
        return Page(ink, scale, area)

    from inkdigit.picture.photo import clean_photo

    return clean_photo(grey, scale, area, flat_symbols=flat_symbols)


def ink_map(array: Array) -> Floats:
    """The ink of a picture, from 0 (none) to 1. A large picture comes back reduced by a whole factor."""
    return clean(array, flat_symbols=True).writing()
