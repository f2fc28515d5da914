"""Holding another engine against the reference traces, and saying which rule it breaks."""
