"""Naming the glitches in a replay."""
