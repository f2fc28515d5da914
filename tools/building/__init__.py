"""What `setup.py` runs. docs/building.md describes it."""
