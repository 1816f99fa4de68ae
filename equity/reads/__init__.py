"""What each player's line represents, in Hold'em. See docs/reads.md."""
