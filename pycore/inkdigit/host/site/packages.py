"""The npm packages that web/ imports by name."""

from typing import NamedTuple

from inkdigit.host.site.downloads import Pin


class Package(NamedTuple):
    pin: Pin
    module: str
    """The file that its name stands for."""
    licences: tuple[str, ...] = ("LICENSE",)


PACKAGES = {
    "idb": Package(
        Pin("idb@8.0.4", "569a715333d656d77792476083647eaefeb27b23d18bff226ad42776efb8f08a"), "build/index.js"
    ),
}
