"""The task language: from a TOML file to a `Spec`, with all that can be checked at loading."""
