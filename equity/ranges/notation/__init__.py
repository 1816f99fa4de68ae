"""Range text: how it is read and printed."""
