"""Review finished hands from the files that poker clients save. See docs/reference/review.md."""
