"""What the user gives: the inputs, and the options' values."""
