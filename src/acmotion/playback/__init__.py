"""Replaying a capture: its summary, its trace and its predictions."""
