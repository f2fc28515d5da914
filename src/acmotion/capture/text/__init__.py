"""Messages as text: the JSON Lines of `decode` read back, and lines for people."""
