"""Compose the stages, from a source and options to a Reading."""
