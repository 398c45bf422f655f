"""Test a Python function that takes a graph or a grid."""
