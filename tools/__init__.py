"""The picture generator, training and benchmarks. Not installed."""
