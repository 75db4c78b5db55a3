"""The benchmarks that scripts/bench runs. docs/benchmarks.md describes them."""
