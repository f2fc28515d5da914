"""Driving a world from a capture: the loops over messages and ticks, and what they measure."""
