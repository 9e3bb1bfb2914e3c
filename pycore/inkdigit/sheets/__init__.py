"""Readings as cells to check, and those as spreadsheets. The page and the command line share all of it."""
