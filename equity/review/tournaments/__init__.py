"""Tournaments in a review: their results, and their hands in prize money."""
