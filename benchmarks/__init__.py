"""The benchmarks, which write the tables of docs/benchmarks.md and docs/accuracy.md."""
