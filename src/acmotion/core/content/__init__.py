"""Immutable game data, shared by every object that uses it."""
