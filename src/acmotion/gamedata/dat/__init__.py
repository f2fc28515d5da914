"""Game data from the client's DAT files (docs/spec/dat.md)."""
