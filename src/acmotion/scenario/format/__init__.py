"""The scenario file: its operations, and reading and checking it."""
