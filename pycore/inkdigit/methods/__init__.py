"""The published methods, one small module each, in NumPy alone."""
