"""Statistics of stored hands: the groups, the answer, and the hands behind a figure."""
