"""Make a puzzle worth searching, by walking its own moves.

Words or numbers drawn at random are seldom joined by a route. So the goal is put at the end of a
walk. A list of the same kind of value is then one of two things, and the moves tell which. If
nothing moves while it is empty, it holds what may be used, and is grown move by move from the
start. Otherwise it holds obstacles, which are put across the best routes or round an end.
"""

from collections.abc import Iterable
from dataclasses import replace
from random import Random

from crossleap.contest.tasks.file_task import FileTask
from crossleap.contest.tasks.search import StateSpace
from crossleap.harness.cases.columns import Column
from crossleap.harness.cases.instance import Instance, code_of, word_of
from crossleap.model import Node

MOST_STATES = 12_000
LONGEST_WALK = 200
LONGEST_WORD_WALKED = 60
NEAR_NUMBERS = 12
MOST_CANDIDATES = 60
SHARE_WITH_A_BROKEN_TRAIL = 0.15


class PuzzleWalker:
    """Rewrites the goal and the list of a drafted test."""

    def __init__(self, task: FileTask, rng: Random) -> None:
        self.moves, self.spec, self.rng = task.moves, task.generated_input.spec, rng
        spec, words = self.spec, task.spec.file.words
        single = [name for name in spec.numbers if name not in spec.lists]
        ends = [name for name in single if name in words] or single
        self.goal = "goal" if "goal" in single else "".join(ends[-1:])
        self.start = "start" if "start" in single else ends[0] if len(ends) > 1 else ""
        self.words = words.get(self.goal)
        counts = list(spec.lists.values())
        nested = {name for lists in spec.nested for name in (lists.lengths, *lists.fields)}
        alone = (name for name, limit in spec.lists.items() if counts.count(limit) == 1)
        alike = (x for x in alone if (x in words) == bool(self.words) and x not in nested)
        self.listed = next(alike, "")
        self._has_rules = self.moves.has_own_costs

    @property
    def applies(self) -> bool:
        """With no rules, a move is taken to change one letter."""
        if self.spec.has_squares or self.goal in self.spec.file.decimals:
            return False
        if self._has_rules:
            return bool(self.words or (self.goal == "goal" and self.listed))
        return bool(self.words and self.start and self.listed)

    def walked(self, test: Instance, scale: int) -> Instance:
        """Return a test that may still have a flaw."""
        if self.words and len(word_of(test.number(self.goal))) > LONGEST_WORD_WALKED:
            return test
        bare = self._with_list(test, [])
        with self.moves.running():
            space = self.moves.state_space(bare) if self._has_rules else None
            if space and any(self._successors(space, state) for state in space.starts):
                return self._with_obstacles(bare, space, test.values(self.listed), scale)
            return self._with_trail(bare, test.count(self.listed), space) if self.listed else test

    def _with_list(self, test: Instance, codes: Iterable[int]) -> Instance:
        return test.with_values({self.listed: codes}) if self.listed else test

    def _code(self, state: Node, field: str) -> int | None:
        """Return the word or the number in a state, if it may stand in a field."""
        kind = str if self.words else int
        parts = state if isinstance(state, tuple) else (state,)
        value = next((part for part in parts if type(part) is kind), None)
        if isinstance(value, str):
            is_spelt = set(value) <= set(self.spec.file.words[field].letters)
            fits = len(value) in self.spec.limits[self.spec.word_lengths[field]]
            return code_of(value) if is_spelt and fits else None
        return value if value is not None and value in self.spec.limits[field] else None

    def _successors(self, space: StateSpace, state: Node) -> list[Node]:
        """In a fixed order, though the rules give a set."""
        return sorted(space.moves(state) or (), key=repr)

    # A list of obstacles.

    def _with_obstacles(
        self, bare: Instance, space: StateSpace, drafted: Column, scale: int
    ) -> Instance:
        rng, walk = self.rng, [self.rng.choice(sorted(space.starts, key=repr))]
        for _ in range(rng.randint(1, min(LONGEST_WALK, 4 * scale))):
            fresh = [state for state in self._successors(space, walk[-1]) if state not in walk]
            if not fresh:
                break
            walk.append(rng.choice(fresh))
        while len(walk) > 1 and self._code(walk[-1], self.goal) is None:
            walk.pop()
        if (goal := self._code(walk[-1], self.goal)) is None:
            return self._with_list(bare, drafted)
        test = bare.with_values({self.goal: [goal]})
        if not self.listed:
            return replace(test, family="a walk")
        family = rng.choice(("goal shut in", "start shut in", "forced detour", "forced detour"))
        space = self.moves.state_space(test) or space
        if family == "forced detour":
            states = self._across_the_best_routes(space)
        else:
            end = walk[-1] if family == "goal shut in" else walk[0]
            states = self._layers(space, [end], rng.choice((1, 2, 2, 3)))[-1]
            states = rng.sample(states, max(0, len(states) - rng.choice((0, 0, 1, 2))))
        ends = (None, goal, self._code(walk[0], self.listed))
        placed = [x for state in states if (x := self._code(state, self.listed)) not in ends]
        allowed = self.spec.limits.get(self.spec.lists[self.listed], range(len(placed) + 1))
        others = drafted[: max(allowed[0] - len(placed), rng.choice((0, 0, len(drafted))))]
        codes = list(dict.fromkeys(x for x in (*placed, *others) if x is not None and x != goal))
        codes = codes[: allowed[-1]]
        return replace(self._with_list(test, rng.sample(codes, len(codes))), family=family)

    def _layers(self, space: StateSpace, starts: list[Node], most: int = 0) -> list[list[Node]]:
        """Return the states by their distance: up to `most` moves, or else up to the goal."""
        layers, seen = [starts], set(starts)
        while len(seen) < MOST_STATES and layers[-1]:
            if len(layers) > most if most else any(map(space.is_goal, layers[-1])):
                break
            following = {x for state in layers[-1] for x in space.moves(state)} - seen
            seen |= following
            layers.append(sorted(following, key=repr))
        return layers

    def _across_the_best_routes(self, space: StateSpace) -> list[Node]:
        """Return all the states that the routes of fewest moves have at one distance."""
        *layers, last = self._layers(space, sorted(space.starts, key=repr))
        on_a_route = list(filter(space.is_goal, last))
        for layer in layers[: self.rng.randrange(max(1, len(layers) - 1)) : -1]:
            ahead = set(on_a_route)
            on_a_route = [state for state in layer if not ahead.isdisjoint(space.moves(state))]
        return on_a_route

    # A list of what may be used.

    def _with_trail(self, bare: Instance, count: int, space: StateSpace | None) -> Instance:
        rng = self.rng
        first = self._first_state(bare, space)
        if (code := self._code(first, self.goal)) is None:
            return bare
        family, share_straight = rng.choice((("long trail", 1), ("branches", 0.7), ("web", 0.3)))
        letters = self._letters(code, count, is_dense=family == "web")
        states, depths = [(first, code)], {code: 0}
        for _ in range(3 * count):
            if len(depths) > count:
                break
            state, code = states[-1] if rng.random() < share_straight else rng.choice(states)
            if steps := self._steps(bare, state, code, letters, depths):
                states.append(rng.choice(steps))
                depths[states[-1][1]] = depths[code] + 1
            else:
                states.insert(0, states.pop())
        start, *codes = depths
        goal = max(depths, key=lambda one: depths[one] * rng.uniform(1, 2))
        if codes and rng.random() < SHARE_WITH_A_BROKEN_TRAIL:
            codes.remove(rng.choice((goal if goal != start else codes[0], rng.choice(codes))))
        codes += [start] if len(codes) < count and rng.choice((True, False)) else []
        test = self._with_list(bare, rng.sample(codes, len(codes)))
        return replace(test.with_values({self.goal: [goal]}), family=family)

    def _first_state(self, bare: Instance, space: StateSpace | None) -> Node:
        if space and space.starts:
            return min(space.starts, key=repr)
        code = bare.number(self.start)
        return word_of(code) if self.words else code

    def _letters(self, start: int, count: int, is_dense: bool) -> str:
        """Few letters make words that are joined in many ways, with short cuts and cycles."""
        if not self.words:
            return ""
        alphabet, length = self.spec.file.words[self.listed].letters, len(word_of(start))
        enough = max(2, round((3 * count) ** (1 / length)))
        return alphabet[:enough] if is_dense or self.rng.choice((True, False)) else alphabet

    def _steps(
        self, bare: Instance, state: Node, code: int, letters: str, taken: dict[int, int]
    ) -> list[tuple[Node, int]]:
        """Return the new states that a move could lead to, if the list had them."""
        near = [x for x in self._near(code, letters) if self._code(x, self.listed) is not None]
        near = self.rng.sample(near, min(len(near), MOST_CANDIDATES))
        if self._has_rules:
            codes = (self._code(value, self.listed) or 0 for value in near)
            space = self.moves.state_space(self._with_list(bare, codes))
            near = self._successors(space, state) if space else []
        found = ((other, self._code(other, self.listed)) for other in near)
        return [(other, x) for other, x in found if x is not None and x not in taken]

    def _near(self, code: int, letters: str) -> list[Node]:
        """Return what one move is likely to make of a word or a number."""
        if not self.words:
            return list(range(code - NEAR_NUMBERS, code + NEAR_NUMBERS + 1))
        word, some = word_of(code), self.rng.sample(letters, min(len(letters), 3))
        cuts = [(word[:place], word[place:]) for place in range(len(word))]
        near = [head + letter + tail[1:] for head, tail in cuts for letter in some]
        if self._has_rules:
            near += [head + tail[1:2] + tail[0] + tail[2:] for head, tail in cuts]
            near += [word[1:] + letter for letter in some] + [word[::-1]]
            if not isinstance(self.words.length, str):
                near += [head + tail[1:] for head, tail in cuts]
                near += [
                    head + letter + tail for head, tail in [*cuts, (word, "")] for letter in some
                ]
        return list(dict.fromkeys(near))
