"""Datagrams, and both ends of a reliable session as state machines."""
