"""Describing a motion table, an animation or a setup, by playing it on the engine."""
