"""The command line: many inputs, the names of their answers, and printing."""
