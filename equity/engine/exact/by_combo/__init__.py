"""Each two-card hand's own figures, for the arrays."""
