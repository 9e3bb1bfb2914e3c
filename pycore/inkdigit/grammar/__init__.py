"""Alphabets, numbers and their values."""
