"""From pieces of ink to numbers: lines, candidate symbols, the best path through them, and its meaning."""
