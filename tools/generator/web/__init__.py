"""Apps in random CSS, drawn by Chromium."""
