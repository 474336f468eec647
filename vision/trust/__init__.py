"""Decide: from those odds and the solver to one verdict."""
