"""The game in which each seat, in turn, goes all-in or folds.

See docs/reference/push-or-fold.md.
"""
