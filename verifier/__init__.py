"""A plain judge of crossleap's results, on the standard library and exact fractions.

It shares no code with crossleap, and believes nothing but the case. Read it in this order:

    exact.py       numbers with √2 kept apart
    ground.py      a case's board or graph, and the moves from a node
    problem.py     what the case asks
    routes.py      when a route is right, and what it costs
    verdicts.py    each claim of a result, held against what its certificate shows
    the rest       a function for each kind of certificate; and command.py, which reads the files
"""
