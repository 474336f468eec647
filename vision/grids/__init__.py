"""Find: from pixels to grids, and where each ends."""
