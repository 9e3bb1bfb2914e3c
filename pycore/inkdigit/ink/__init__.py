"""Pen strokes: parse them, group them into lines, and draw them."""
