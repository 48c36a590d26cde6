"""Functions that decide whether one name in a program is a misspelling of another."""

from collections.abc import Collection


def find_name_meant(name: str, wanted: Collection[str]) -> str:
    """Return the name in `wanted` that `name` is probably a misspelling of, or "" if none is."""
    length = len(_normalise(name))
    others = (x for x in wanted if x != name and abs(len(_normalise(x)) - length) <= _max_typos(x))
    near = [each for each in others if _count_typos(name, each) <= _max_typos(each)]
    return min(near, key=lambda each: _count_typos(name, each), default="")


def is_surely_misspelt(name: str, meant: str) -> bool:
    """Return whether `name` is so close to `meant` that the difference must be a typo.

    For `get_x` and `get_y` the result is False, because a programmer could want both names.
    """
    written, correct = _normalise(name), _normalise(meant)
    has_the_same_ends = (written[:1], written[-1:]) == (correct[:1], correct[-1:])
    differs_by_one_letter = abs(len(written) - len(correct)) == 1 and has_the_same_ends
    # Swapped letters are a typo only in a long name: `form` and `from` are both real words.
    is_swapped = sorted(written) == sorted(correct) and len(written) > 4
    typos = _count_typos(name, meant)
    return typos == 0 or (typos == 1 and (differs_by_one_letter or is_swapped))


def _max_typos(name: str) -> int:
    """Return how many typos a misspelling of `name` may have. A longer name allows more."""
    length = len(_normalise(name))
    return 0 if length < 3 else 1 if length < 9 else 2


def _normalise(name: str) -> str:
    return name.replace("_", "").lower()


def _count_typos(name: str, other: str) -> int:
    """Count the letters to add, remove, change or swap to turn `name` into `other`.

    Letter case and underscores are ignored.
    """
    a, b = _normalise(name), _normalise(other)
    cost = {(i, j): i + j for i in range(len(a) + 1) for j in range(len(b) + 1)}
    for i, j in cost:
        if i and j:
            change = cost[i - 1, j - 1] + (0 if a[i - 1] == b[j - 1] else 1)
            cost[i, j] = min(change, cost[i - 1, j] + 1, cost[i, j - 1] + 1)
        if i > 1 and j > 1 and a[i - 2 : i] == b[j - 2 : j][::-1]:
            cost[i, j] = min(cost[i, j], cost[i - 2, j - 2] + 1)
    return cost[len(a), len(b)]
