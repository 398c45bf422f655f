"""Make problems, and make them smaller."""
