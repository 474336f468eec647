"""A command from its inputs to its report: naming files, sharing out the work, and printing."""
