"""Pages and windows of boards and other games, painted in a theme."""
