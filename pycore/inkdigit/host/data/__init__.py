"""Readers of the public data sets, and of a user's own."""
