"""One module for each kind of glitch."""
