"""How a server moves things, in figures that can stand beside another server's."""
