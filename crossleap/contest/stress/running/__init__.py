"""Build a user's solution, and run it under limits."""
