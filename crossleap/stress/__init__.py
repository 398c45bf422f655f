"""Find the smallest input on which a program is wrong."""
