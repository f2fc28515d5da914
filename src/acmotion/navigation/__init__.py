"""Planning paths for callers, and taking a body along them."""
