"""Pictures and PDFs, in and out."""
