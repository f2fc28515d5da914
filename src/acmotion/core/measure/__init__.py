"""What is measured as a replay runs: the trace, the accuracy, the places and more."""
