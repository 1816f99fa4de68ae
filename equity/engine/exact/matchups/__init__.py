"""Hold'em before the flop, from a table of every matchup."""
