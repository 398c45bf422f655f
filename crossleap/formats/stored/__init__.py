"""The formats that crossleap writes and promises to read for ever, each with its version."""
