"""Benchmarks: suites, stored results, scores and reports."""
