"""The engine for Python users: a world to put creatures in, and one to feed messages to."""
