"""Load and save: pictures and PDFs, in and out."""
