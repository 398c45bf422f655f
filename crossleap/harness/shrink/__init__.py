"""Make a failing input small."""
