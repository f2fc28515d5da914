"""The layout of each game message, and the codec."""
