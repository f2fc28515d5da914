"""A client that walks a character on a server."""
