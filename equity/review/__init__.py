"""Review finished hands from the files that poker clients save. See docs/review.md."""
