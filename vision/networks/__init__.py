"""The built-in networks: what each is shown, and how it is run."""
