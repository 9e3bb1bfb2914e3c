"""The measures behind `inkdigit eval`."""
