"""Tells when one name in a program is a misspelling of another."""

from collections.abc import Collection


def find_name_meant(name: str, wanted: Collection[str]) -> str:
    """Return the one of the wanted names that this may be a misspelling of, if there is one."""
    length = len(_letters(name))
    others = (x for x in wanted if x != name and abs(len(_letters(x)) - length) <= _most_slips(x))
    near = [each for each in others if _count_slips(name, each) <= _most_slips(each)]
    return min(near, key=lambda each: _count_slips(name, each), default="")


def is_surely_misspelt(name: str, meant: str) -> bool:
    """Whether nobody would choose both names on purpose, as one might `get_x` and `get_y`."""
    ours, theirs = _letters(name), _letters(meant)
    has_the_same_ends = (ours[:1], ours[-1:]) == (theirs[:1], theirs[-1:])
    is_one_letter_out = abs(len(ours) - len(theirs)) == 1 and has_the_same_ends
    is_swapped = sorted(ours) == sorted(theirs) and len(ours) > 4  # but not `form` and `from`
    slips = _count_slips(name, meant)
    return slips == 0 or (slips == 1 and (is_one_letter_out or is_swapped))


def _most_slips(name: str) -> int:
    """The longer a name is, the more can be wrong with it while it is still known."""
    length = len(_letters(name))
    return 0 if length < 3 else 1 if length < 9 else 2


def _letters(name: str) -> str:
    return name.replace("_", "").lower()


def _count_slips(name: str, other: str) -> int:
    """Count the letters to add, drop, change or swap. Case and underscores are ignored."""
    a, b = _letters(name), _letters(other)
    cost = {(i, j): i + j for i in range(len(a) + 1) for j in range(len(b) + 1)}
    for i, j in cost:
        if i and j:
            change = cost[i - 1, j - 1] + (0 if a[i - 1] == b[j - 1] else 1)
            cost[i, j] = min(change, cost[i - 1, j] + 1, cost[i, j - 1] + 1)
        if i > 1 and j > 1 and a[i - 2 : i] == b[j - 2 : j][::-1]:
            cost[i, j] = min(cost[i, j], cost[i - 2, j - 2] + 1)
    return cost[len(a), len(b)]
