"""A player's hands in one DuckDB file. `database.py` is the way in.

See docs/reference/database.md.
"""
