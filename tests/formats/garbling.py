"""Seeded damage to files."""

import copy
import random

SPLINTERS = [b"", b"\n", b"-", b"0", b"9" * 30, b"e308", b",", b'"', b"\0\0", b"\xff\x7f", b" ", b"null", b"\r"]
WRONG_VALUES = [None, 0, 1, -1, 1e308, 1e-320, 10**30, "", "x", [], {}, [[]], True]


def garbled(whole, seed, count=100, keep_length=False):
    chance = random.Random(seed)
    for _ in range(count):
        data = bytearray(whole)
        for _ in range(chance.randint(1, 3)):
            at, splinter = chance.randrange(len(data)), chance.choice(SPLINTERS)
            data[at : at + (len(splinter) if keep_length else chance.randint(0, 12))] = splinter
        yield bytes(data)


def _slots(tree):
    for key, value in tree.items() if isinstance(tree, dict) else enumerate(tree):
        yield tree, key
        if isinstance(value, dict | list):
            yield from _slots(value)


def with_wrong_values(tree, seed, count=150):
    """Copies of nested lists and dictionaries, each with one value replaced."""
    chance = random.Random(seed)
    for _ in range(count):
        parent, key = chance.choice(list(_slots(changed := copy.deepcopy(tree))))
        parent[key] = chance.choice(WRONG_VALUES)
        yield changed
