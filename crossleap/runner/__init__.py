"""Run backends and users' programs under hard limits, and check what they say."""
