"""Turns sources into bytecode, without docstrings or assertions."""

import marshal
import os
from importlib.util import MAGIC_NUMBER


def main(root: str = "/sources") -> None:
    for folder, subfolders, names in os.walk(root):
        subfolders.sort()
        for path in sorted(f"{folder}/{name}" for name in names if name.endswith(".py")):
            with open(path, "rb") as source:
                code = compile(source.read(), path[len(root) + 1 :], "exec", dont_inherit=True, optimize=2)
            with open(path + "c", "wb") as bytecode:
                bytecode.write(MAGIC_NUMBER + bytes(12) + marshal.dumps(code))
