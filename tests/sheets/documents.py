"""PDFs and TIFFs as scanners write them, and as accidents leave them."""

import io

from PIL import Image, TiffImagePlugin

from picture.pictures import encoded, written


def pdf_of(*texts, mode="RGB"):
    first, *rest = (written(text).convert(mode, dither=Image.Dither.NONE) for text in texts)
    return encoded(first, "PDF", save_all=True, append_images=rest, resolution=200)


def with_page_damaged(pdf, page):
    """The start of that page's JPEG is overwritten."""
    parts = pdf.split(b"\xff\xd8\xff")
    parts[page] = bytes(300) + parts[page][300:]
    return b"\xff\xd8\xff".join(parts)


def locked_pdf():
    """Its keys fit no password that will be tried."""
    keys = (
        f"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{'ab' * 32}> /U <{'cd' * 32}> >> /ID [<01> <01>]"
    )
    return pdf_of("1").replace(b"trailer\n<<", b"trailer\n<< " + keys.encode())


def tiff_of(*frames):
    """Each frame is an image and the options that it is saved with."""
    file = io.BytesIO()
    with TiffImagePlugin.AppendingTiffWriter(file) as tiff:
        for image, options in frames:
            image.save(tiff, "TIFF", **options)
            tiff.newFrame()
    return file.getvalue()


def thumbnail():
    return written("8", 10), {"tiffinfo": {254: 1}}


def mixed_tiff():
    """The file, and the texts of its pages: each is stored in another way, and thumbnails lie between."""
    sideways = written("63").transpose(Image.Transpose.ROTATE_90)
    return tiff_of(
        thumbnail(),
        (written("407").convert("1", dither=Image.Dither.NONE), {"compression": "group4"}),
        thumbnail(),
        (written("52", mode="L"), {"compression": "tiff_lzw"}),
        (written("18"), {"compression": "jpeg"}),
        (written("96"), {"compression": "tiff_adobe_deflate"}),
        (sideways, {"tiffinfo": {274: 6}}),
    ), ["407", "52", "18", "96", "63"]


def cut_tiff():
    """Of three pages, it ends in the pixels of the second."""
    whole = tiff_of(*((written(text), {}) for text in ("52", "18", "96")))
    return whole[: len(whole) // 2]
