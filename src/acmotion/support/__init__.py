"""Small helpers for files and text that every outer package shares."""
