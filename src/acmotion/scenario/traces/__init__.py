"""A scenario's trace: recording it, reading it and comparing two."""
