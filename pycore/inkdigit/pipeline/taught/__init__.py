"""How reading differs with a taught set, or with a model of symbols of its own."""
