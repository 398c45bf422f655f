"""The shrinker's steps on words."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from crossleap.harness.cases.instance import Instance, code_of, word_of
from crossleap.harness.shrink.loop import runs
from crossleap.harness.shrink.outline import Outline, Step

MOST_WORDS_ONE_BY_ONE = 12
LONGEST_RELETTERED = 20


def words(outline: Outline, test: Instance) -> Iterator[Step]:
    """Without some letters, and with plainer ones: in all words at once, and then in each."""

    def changed(names: Sequence[str], change: Callable[[str], str], item: int = -1) -> Instance:
        columns = {
            name: [
                code_of(change(word_of(code))) if item in (-1, place) else code
                for place, code in enumerate(test.values(name))
            ]
            for name in names
        }
        return outline.mend(test.with_values(columns))

    everything = list(outline.least_letters)
    for names in [*outline.words, everything] if everything else ():
        texts = [word_of(code) for name in names for code in test.values(name)]
        longest, least = max(map(len, texts), default=0), outline.least_letters[names[0]]
        yield from (partial(changed, names, partial(_cut, run)) for run in runs(longest))
        is_one_alphabet = {outline.least_letters[name] for name in names} == {least}
        for place in range(longest if is_one_alphabet and longest <= LONGEST_RELETTERED else 0):
            yield partial(changed, names, partial(_with_letter, place, least))
    for name, least in outline.least_letters.items():
        for item, code in enumerate(test.values(name)[:MOST_WORDS_ONE_BY_ONE]):
            length = len(word_of(code))
            yield from (partial(changed, [name], partial(_cut, run), item) for run in runs(length))
            for place in range(length if length <= LONGEST_RELETTERED else 0):
                yield partial(changed, [name], partial(_with_letter, place, least), item)


def _cut(run: range, word: str) -> str:
    return word[: run.start] + word[run.stop :]


def _with_letter(place: int, letter: str, word: str) -> str:
    return word[:place] + letter + word[place + 1 :] if place < len(word) else word
