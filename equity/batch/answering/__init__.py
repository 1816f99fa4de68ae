"""Rows to figures: known hands and one range as arrays, the rest row by row, then new columns."""
