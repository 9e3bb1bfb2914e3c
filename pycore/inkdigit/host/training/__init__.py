"""Offline training. Nothing here is sent to the browser."""
