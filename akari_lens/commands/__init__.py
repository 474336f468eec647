"""What can be asked about a board. Each command is one file: the question, and the answer that it gets."""
