"""Normalise one symbol and classify it."""
