"""Text as people write and read it: numbers, wording, encodings, paths and safe output."""
