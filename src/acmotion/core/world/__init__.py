"""Many bodies on one clock, and what can be done to them."""
