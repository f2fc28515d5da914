"""Moving a body in sub-steps, and placing one where there is room."""
