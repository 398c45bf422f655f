"""A task's own rules: a few Python functions that give its states and moves."""
