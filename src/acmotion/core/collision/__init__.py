"""Where a body that wants to move really ends up."""
