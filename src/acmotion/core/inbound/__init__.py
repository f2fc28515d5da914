"""A client's world, and the rules for what a server tells it."""
