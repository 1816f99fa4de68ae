"""Two ranges, in one pass over each river."""
