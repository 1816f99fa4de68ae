"""From the bytes of a client's files to one settled hand. See docs/reference/formats.md."""
