"""The shepherd and the wolves: a simulation built on nearest-goal search."""
