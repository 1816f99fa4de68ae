"""A question for the engine, checked once, and its answer."""
