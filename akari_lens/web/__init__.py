"""The web page and its routes, on the same calls as the command line."""
