"""Runs the programs that a build needs."""

import shutil
import subprocess
from pathlib import Path

from inkdigit.errors import InkError

_OUTPUT_SHOWN = 3000  # characters, from the end


def run_tool(purpose: str, program: str, *arguments: str | Path, folder: Path | None = None) -> None:
    """Run a program quietly; if it fails, say what it was for and what it printed."""
    executable = shutil.which(program)
    if executable is None:
        raise InkError(f"Cannot {purpose}: {program} was not found. This needs Node 20 or later, with npm.")
    done = subprocess.run(
        [executable, *arguments], cwd=folder, capture_output=True, text=True, errors="replace"
    )
    if done.returncode:
        raise InkError(f"Cannot {purpose}:\n{(done.stdout + done.stderr).strip()[-_OUTPUT_SHOWN:]}")
