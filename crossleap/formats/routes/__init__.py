"""Routes as people and programs write them. `answers` reads a whole answer."""
