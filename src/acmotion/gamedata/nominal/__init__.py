"""Stand-in content, for when the game files are not at hand: see docs/spec/nominal.md."""
