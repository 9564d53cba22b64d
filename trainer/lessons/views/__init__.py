"""One module for each part of Learn."""
