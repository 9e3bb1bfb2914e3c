"""For notebooks: a Reading as a picture, a table as a DataFrame, and a pad to draw on."""
