"""Our speed beside the fastest peers on PyPI. See docs/benchmarks.md."""
