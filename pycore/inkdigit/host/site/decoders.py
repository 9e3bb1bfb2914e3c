"""The libraries that open PDF and TIFF files in a browser, which are fetched only for such a file."""

from os.path import splitext
from pathlib import Path

from inkdigit.host.site.assets import named_by_content
from inkdigit.host.site.cache import Files
from inkdigit.host.site.downloads import Pin, npm_files
from inkdigit.picture.files import MAX_PAGES, PDF_DOTS_PER_INCH, PDF_PIXELS
from inkdigit.picture.grey import MAX_PIXELS, MAX_SIDE, WORKING_PIXELS

PDFJS = Pin("pdfjs-dist@6.5.438", "7461aefcd27c4ef0dd76f9ca5760f09466eb6b3f934432670c12132e7b3d6faa")
UTIF = Pin("utif2@4.1.0", "4156ccd1164f1418af3632b40f0e7992d47a9a622956e85b00b8c605065e8e35")
PAKO = Pin("pako@3.0.3", "50623ace3ae006597034b699a643bd5295fb064eab6fcd12b6587e7292f977aa")

_PDFJS_CODECS = ("jbig2.wasm", "openjpeg.wasm")


def decoder_assets() -> tuple[dict[str, object], Files]:
    """`release.pictures` of web/runtime/release.d.ts, and the licences by title."""
    pdfjs, utif, pako = map(npm_files, (PDFJS, UTIF, PAKO))
    tiff_worker = Path(__file__).with_name("tiff_worker.js").read_text(encoding="utf-8").encode()
    files = {
        # Neither ".mjs" nor ".wasm", which some hosts mishandle. The other build needs the newest browsers.
        "pdf.js": pdfjs["legacy/build/pdf.min.mjs"],
        "pdf-worker.js": pdfjs["legacy/build/pdf.worker.min.mjs"],
        "tiff-worker.js": b"\n;".join(
            [pako["dist/browser/pako_inflate.umd.min.js"], utif["UTIF.js"], tiff_worker]
        ),
    } | {f"{name}.bin": pdfjs[f"wasm/{name}"] for name in _PDFJS_CODECS}
    licences = {"pdf.js": pdfjs["LICENSE"], "UTIF": utif["LICENSE"], "pako": pako["LICENSE"]} | {
        f"pdf.js: {name.removeprefix('wasm/')}": text
        for name, text in pdfjs.items()
        if name.startswith("wasm/LICENSE") and name.endswith(("JBIG2", "OPENJPEG"))
    }
    described = {
        "decoders": {name: named_by_content(*splitext(name), content) for name, content in files.items()},
        "maxPixels": MAX_PIXELS,
        "maxSide": MAX_SIDE,
        "maxPages": MAX_PAGES,
        "workingPixels": WORKING_PIXELS,
        "pdfDotsPerInch": PDF_DOTS_PER_INCH,
        "pdfPixels": PDF_PIXELS,
    }
    return described, licences
