"""Two ranges of two-card hands, in one pass over each river."""
