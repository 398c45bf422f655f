"""From sample inputs to a cautious task file."""
