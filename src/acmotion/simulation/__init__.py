"""The engine for Python users: a world to put objects in, and positions."""
