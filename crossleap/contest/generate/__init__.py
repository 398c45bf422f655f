"""Generate a task's inputs: they keep its limits and promises, and expose common mistakes."""
