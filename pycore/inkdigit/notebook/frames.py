"""A table as a pandas DataFrame."""

from collections.abc import Mapping
from typing import Any

import pandas as pd


def to_frame(table: Mapping[str, Any], field: str) -> pd.DataFrame:
    return pd.DataFrame([[_entry(cell, field) for cell in row] for row in table["rows"]])


def _entry(cell: Mapping[str, Any], field: str) -> Any:
    """A date or a time is sure, yet has no value; it must not pass for a blank."""
    has_only_text = field == "value" and cell["status"] == "ok" and cell["value"] is None
    return cell["text" if has_only_text else field]
