"""What befalls a board after it is drawn: a pencil, an accident, a printer, a camera and a messenger."""
