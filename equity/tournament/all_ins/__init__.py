"""The game in which each seat, in turn, goes all-in or folds. See docs/push-or-fold.md."""
