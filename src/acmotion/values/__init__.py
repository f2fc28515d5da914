"""The public values that several packages share, and the checks of their arguments."""
