"""Live play: the page is a keyboard and a screen for clients that run here."""
