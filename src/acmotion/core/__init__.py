"""The engine: private, compiled by mypyc as one unit, with no I/O and no clock."""
