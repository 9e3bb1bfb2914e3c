"""Models that the page fetched by the address of their card."""

from inkdigit.glyph.model import Model, is_card, parse_model

opened: dict[str, Model] = {}


def recognise(*, data: bytes) -> bool:
    """Is this file a card, and not a taught set?"""
    return is_card(data)


def load(*, key: str, card: str, data: bytes) -> None:
    """Open a model from its card and weights, for calls whose `model` is `{"card": key}`."""
    opened[key] = parse_model(key, card.encode(), data)
