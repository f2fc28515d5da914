"""Many bodies on one clock, and the rules for what a server tells them."""
