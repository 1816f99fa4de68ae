"""The games in which each player draws cards of their own."""
