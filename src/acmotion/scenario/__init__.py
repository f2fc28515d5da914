"""Scenarios in, traces out, and the comparison of two traces (docs/scenarios.md)."""
