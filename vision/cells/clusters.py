"""A board is drawn with a handful of tiles. The cells that show one tile are a cluster, and have one value."""

import numpy as np

from vision.arrays import Numbers


def clustered(embeddings: Numbers, probabilities: Numbers) -> Numbers:
    """A number for each cell, from 0, which those of its cluster share. Both arrays have a row for each cell.

    The surest cell that is left gathers those that more likely than not show its tile and have its value.
    """
    roots = np.sqrt(probabilities)
    numbers = np.full(len(embeddings), -1)
    count = 0
    for first in np.argsort(-probabilities.max(1)):
        if numbers[first] < 0:
            free = np.flatnonzero(numbers < 0)
            same_tile = np.exp(-np.square(embeddings[free] - embeddings[first]).sum(1))
            numbers[free[same_tile * (roots[free] @ roots[first]) > 0.5]] = count
            count += 1
    return numbers


def cluster_means(per_cell: Numbers, numbers: Numbers) -> Numbers:
    """Each cell's row, as the mean of its cluster's. Twenty copies of a tile are right or wrong together."""
    sums = np.zeros((numbers.max() + 1, per_cell.shape[1]))
    np.add.at(sums, numbers, per_cell)
    return np.asarray(sums[numbers] / np.bincount(numbers)[numbers, None])
