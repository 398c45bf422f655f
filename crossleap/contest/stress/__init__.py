"""Test a user's solution on a task's inputs."""
