"""What boards show, and the painter that lays them on a page."""
