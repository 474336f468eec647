"""Read: from a grid to the odds of each cell's value and mark."""
