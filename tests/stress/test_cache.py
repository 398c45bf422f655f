"""The cache of generated inputs and their answers."""

import os

import pytest

from crossleap.contest.stress import cache
from crossleap.contest.stress.cache import Cache

LOCK = """version = 3
rules = "rules.py"
input = ["start goal"]
words = {start = {length = 1}, goal = {length = 1}}
"""
RULES = "def moves(test, word):\n    return [str((int(word) + step) % 10) for step in STEPS]\n"
FORWARD = "a, b = map(int, input().split())\nprint((b - a) % 10)\n"


@pytest.fixture
def source(tmp_path, monkeypatch):
    monkeypatch.setenv("CROSSLEAP_CACHE", str(tmp_path / "cache"))
    (path := tmp_path / "task.toml").write_text("one")
    return path


def test_changed_rules_get_new_answers(cli):
    cli.write("lock.toml", LOCK)
    cli.write("forward.py", FORWARD)
    cli.write("rules.py", f"STEPS = [1]\n{RULES}")
    cli("stress lock.toml forward.py --cases 12 --jobs 1")
    cli.write("rules.py", f"STEPS = [1, -1]\n{RULES}")
    cli("stress lock.toml forward.py --cases 12 --jobs 1 --sweep-time 0", code=1)


def test_an_entry_is_found_only_by_its_own_key_and_sources(source):
    Cache([source]).put("key", [1, 2])
    assert (Cache([source]).get("key"), Cache([source]).get("other")) == ([1, 2], None)
    source.write_text("two")
    assert Cache([source]).get("key") is None


def test_a_damaged_or_renamed_entry_is_not_used(source):
    store = Cache([source])
    store.put("a", "first")
    (first,) = store.folder.iterdir()
    store.put("b", "second")
    (second,) = set(store.folder.iterdir()) - {first}
    second.write_bytes(first.read_bytes())
    first.write_bytes(first.read_bytes().replace(b"first", b"worst"))
    assert (store.get("a"), store.get("b")) == (None, None)


def test_the_entries_used_longest_ago_go_first(source, monkeypatch):
    store = Cache([source])
    for key in "abc":
        store.put(key, key * 100)
    for path in store.folder.iterdir():
        os.utime(path, (1, 1))
    store.get("a"), store.get("c")
    monkeypatch.setattr(cache, "MOST_BYTES", 2 * path.stat().st_size)
    Cache([source]).trim()
    assert len(list(store.folder.iterdir())) == 3
    store.trim()
    assert [key for key in "abc" if store.get(key)] == ["a", "c"]


def test_an_entry_is_not_found_once_the_code_has_changed(source, monkeypatch):
    Cache([source]).put("key", 1)
    monkeypatch.setattr(cache, "_stamp_of_the_code", lambda: "later")
    assert Cache([source]).get("key") is None
