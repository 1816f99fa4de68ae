"""A local web page, and the JSON routes behind it: a thin front on the library."""
