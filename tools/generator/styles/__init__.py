"""How boards look: one record, and the random ways to fill it."""
