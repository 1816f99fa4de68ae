"""Known hands against each other."""
