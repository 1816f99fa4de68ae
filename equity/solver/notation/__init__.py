"""The text that users type for the solver: sizes, lines and plays."""
