"""The one error that bad input raises."""


class InkError(ValueError):
    """Ink, a picture, a model or an option was refused. The message names the cause."""
