"""Game messages and the transport that carries them."""
