"""Scripts for maintainers, and what the tests and benchmarks share."""
