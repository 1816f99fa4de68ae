"""Omaha ranges: text to items, items to expressions over patterns, and those to the grid."""
