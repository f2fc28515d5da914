"""From a motion command to clips, and from clips to root motion, hooks and a pose."""
