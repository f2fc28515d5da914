"""A server that runs the proving ground, and relays movement as ACE does."""
