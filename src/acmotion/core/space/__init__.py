"""Vectors, rotations, cells and positions."""
