"""Testing one candidate position against one shape."""
