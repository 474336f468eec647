"""What is said besides the answers: failures, remarks on a document, and the log."""
