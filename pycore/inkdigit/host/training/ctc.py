"""Connectionist temporal classification (Graves et al., 2006), with a window of frames for each symbol."""

from typing import Any

import jax
import jax.numpy as jnp

_FORBIDDEN = 1e-9  # not zero, so that windows which cannot all be kept still leave a path


def alignment(blank: Any, symbols: Any, may_follow: Any, count: Any) -> tuple[Any, Any]:
    """Given the text, how likely each frame is to be a blank, (frames,), or each symbol, (frames, symbols).

    `blank` and `symbols` are the network's probabilities, in those shapes; zero where not allowed.
    `may_follow` says which symbols need no blank before them. Only the first `count` symbols are in the text.
    """
    frames, most = symbols.shape
    # The states are blank, symbol 0, blank, symbol 1 and so on, to a last blank.
    paired = jnp.stack([jnp.broadcast_to(blank[:, None], symbols.shape), symbols], axis=2).reshape(frames, -1)
    states = jnp.arange(2 * most + 1)
    emitted = jnp.maximum(jnp.concatenate([paired, blank[:, None]], axis=1), _FORBIDDEN) * (
        states <= 2 * count
    )
    skips = jnp.zeros(len(states)).at[1::2].set(may_follow)

    unroll = 1 if jax.default_backend() == "cpu" else 32  # each turn of a loop keeps a GPU waiting

    def sweep(first: Any, emitted: Any, skips: Any) -> Any:
        def step(before: Any, chances: Any) -> tuple[Any, Any]:
            padded = jnp.pad(before, (2, 0))
            arriving = before + padded[1:-1] + padded[:-2] * skips
            after = arriving * chances
            return after / after.sum(), arriving

        return jax.lax.scan(step, first.astype(jnp.float32), emitted, unroll=unroll)[1]

    forwards, backwards = jax.vmap(sweep)(
        jnp.stack([states == 0, (states == 2 * count)[::-1]]),
        jnp.stack([emitted, emitted[::-1, ::-1]]),
        jnp.stack([skips, jnp.roll(skips[::-1], 2)]),
    )
    both = forwards * 1e15 * emitted * backwards[::-1, ::-1]  # scaled to make the most of float32's range
    both /= both.sum(axis=1, keepdims=True) + 1e-30
    return both[:, ::2].sum(axis=1), both[:, 1::2]
