"""The files that answers go into: their names, their pictures and their PDFs."""
