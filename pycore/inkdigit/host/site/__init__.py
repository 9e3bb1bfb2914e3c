"""Builds and serves the static site. Host only."""
