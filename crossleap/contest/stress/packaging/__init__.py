"""A task as a problem package for a judge."""
