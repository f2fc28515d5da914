"""Driving a client's world from both sides of a recorded conversation."""
