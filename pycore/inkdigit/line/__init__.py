"""A strip, which is the image of one line of writing, to boxed symbols."""
