"""Contest tasks and their solutions. Only the commands and `testing` import this."""
