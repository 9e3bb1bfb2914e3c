"""The core and its models as a pure wheel, for ``micropip.install`` in stock Pyodide."""

import base64
import hashlib
import io
import zipfile

import inkdigit
from inkdigit.host.site.cache import Files
from inkdigit.host.site.core import core_sources, notebook_sources
from inkdigit.host.site.models import model_files


def core_wheel(licence: bytes) -> Files:
    """The wheel, by its file name. Written directly, so a build needs no checkout and is reproducible."""
    name = f"inkdigit-{inkdigit.__version__}"
    metadata = f"Metadata-Version: 2.1\nName: inkdigit\nVersion: {inkdigit.__version__}\n"
    metadata += "License: MIT\nRequires-Dist: numpy\n"
    files = core_sources() | notebook_sources() | model_files()
    files[f"{name}.dist-info/LICENSE"] = licence
    files[f"{name}.dist-info/METADATA"] = metadata.encode()
    files[f"{name}.dist-info/WHEEL"] = b"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    record = [f"{path},sha256={_record_hash(content)},{len(content)}" for path, content in files.items()]
    files[f"{name}.dist-info/RECORD"] = "\n".join([*record, f"{name}.dist-info/RECORD,,\n"]).encode()

    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path, content in files.items():
            entry = zipfile.ZipInfo(path)
            entry.create_system, entry.external_attr = 3, 0o100644 << 16  # The same on every system.
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return {f"{name}-py3-none-any.whl": buffer.getvalue()}


def _record_hash(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
