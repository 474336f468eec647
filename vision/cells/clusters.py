"""A board is drawn with a handful of tiles. The cells that show one tile are a cluster, and have one value."""

import numpy as np

from vision.arrays import Numbers

STRICTNESS = 12  # so that a doubt of one in ten about a cell is not lost among its sure neighbours


def clustered(embeddings: Numbers, probabilities: Numbers, is_in_view: Numbers) -> Numbers:
    """A number for each cell, from 0, which those of its cluster share. Each array has a row for each cell.

    The surest cell that is left starts a cluster, until each cell more likely than not shows the tile of one of those
    and has its value. It joins the likeliest. A cell that is not in view stays alone.
    """
    roots = np.sqrt(probabilities)
    numbers = np.arange(len(embeddings))
    affinities = np.where(is_in_view, 0, np.inf)
    for first in np.argsort(-probabilities.max(1)):
        if affinities[first] < 0.5:
            with_first = (
                np.exp(-np.square(embeddings - embeddings[first]).sum(1)) * (roots @ roots[first]) ** STRICTNESS
            )
            numbers[with_first > affinities] = first
            affinities = np.maximum(affinities, with_first)
    return np.unique(numbers, return_inverse=True)[1]


def cluster_means(per_cell: Numbers, numbers: Numbers) -> Numbers:
    """Each cell's row, as the mean of its cluster's. Twenty copies of a tile are right or wrong together."""
    sums = np.zeros((numbers.max() + 1, per_cell.shape[1]))
    np.add.at(sums, numbers, per_cell)
    return np.asarray(sums[numbers] / np.bincount(numbers)[numbers, None])
