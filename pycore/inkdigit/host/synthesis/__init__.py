"""Make training samples from real strokes, skeletons and typefaces."""
