"""One object's physical state, and the quantum that advances it."""
