"""Leaks: the patterns among a player's mistakes, and the hands played from each seat."""
