"""Arrays, layers and model files: what every network is made of."""
