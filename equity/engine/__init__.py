"""The dispatcher and the methods under it."""

from equity.engine.dispatch import calculate

__all__ = ["calculate"]
