"""Writing tables as CSV, JSON Lines or Parquet: streamed, and whole or not at all."""
