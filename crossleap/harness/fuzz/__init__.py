"""Test backends against each other."""
