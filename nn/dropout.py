"""Dropout: in training, each sample sees the network with some hidden units switched off."""

from collections.abc import Sequence

import numpy as np

from nn.arrays import Array, Seed


class Dropout:
    """Draws masks, sample after sample. They depend only on the seed and on how many came before.

    So a run can resume anywhere, and a batch gets the same masks whole or in pieces.
    """

    def __init__(self, share: float, hidden_sizes: Sequence[int], seed: Seed, seen: int) -> None:
        if not 0 <= share < 1:
            raise ValueError(f"dropout must be at least 0 and below 1, not {share}")
        self._share, self._sizes, self._has_many = share, hidden_sizes, isinstance(seed, Sequence)
        # These streams are apart from those of the weights and the shuffles.
        streams = (np.random.PCG64([each, 0, 1]) for each in np.ravel(seed))
        drawn = int(seen) * sum(hidden_sizes)
        self._randoms = [np.random.Generator(stream.advance(drawn)) for stream in streams]

    def masks(self, samples: int) -> list[Array]:
        """A factor for each sample and unit of each hidden layer: 0, or 1 / (1 − share).

        The units that stay make up for the rest, so predicting needs no dropout and no scaling.
        """
        if not self._share:
            return []
        masks, end = [], 0
        draws = [random.random((samples, sum(self._sizes))) for random in self._randoms]
        stays = (np.stack(draws) if self._has_many else draws[0]) >= self._share
        for size in self._sizes:
            start, end = end, end + size
            masks.append(stays[..., start:end] / (1 - self._share))
        return masks
