"""Load, decide, append: all that changes a journal, and the Python API."""
