"""Tables as columns of packed numbers, and as lines of text."""
