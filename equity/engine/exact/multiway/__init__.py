"""The sweep of two or three ranges, beside narrower seats."""
