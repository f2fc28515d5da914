"""What is measured as a replay runs: the trace, the counts and the changes."""
