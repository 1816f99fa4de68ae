"""Commands for maintainers: they rebuild what the package ships."""
