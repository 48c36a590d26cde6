"""The table of lookups says what Python itself does."""

import contextlib
import functools
from random import Random

import pytest

from game.engine.model.marks import as_read
from game.engine.model.spelling import find_name_meant, is_surely_misspelt
from game.playback.model.lineage import Member, Namespace, read_lineage
from game.playback.model.lookup import SELF, Lookup, explain_lookup


def lookup_in(kind, name, **own):
    own = {key: Member(text=text) for key, text in own.items()}
    return Lookup((Namespace(SELF, own), *read_lineage(kind)), name)


def random_classes(rng, log):
    """Return the last of some classes with several parents, whose `f` may go on in any way."""
    names = {"log": log}
    exec("class C0:\n def f(self): log.append('C0')", names)
    made = ["C0"]
    for name in (f"C{number}" for number in range(1, 7)):
        parents = rng.sample(made, min(len(made), rng.randint(1, 2)))
        ways = "pass", "super().f()", f"super({name}, self).f()", "C0.f(self)", "super().__str__()"
        method = f"def f(self): log.append('{name}'); {rng.choice(ways)}"
        with contextlib.suppress(TypeError):  # Python finds no order for these parents
            exec(
                f"class {name}({', '.join(parents)}):\n {rng.choice([method] * 3 + ['pass'])}",
                names,
            )
            made.append(name)
    return names[made[-1]]


def test_the_methods_said_to_run_are_those_that_python_runs():
    chains = set()
    for seed in range(300):
        log = []
        kind = random_classes(Random(seed), log)
        kind().f()
        lookup = lookup_in(kind, "f")
        assert [lookup.lineage[column].name for column in lookup.used] == log, seed
        chains.add(len(log))
    assert chains >= {1, 2, 3, 4}


def logged(method):
    @functools.wraps(method)
    def wrapper(self):
        return method(self)

    return wrapper


class Animal:
    legs = 4

    def __init__(self):
        object.__init__(self)

    def sound(self):
        """Say nothing. It is a quiet animal."""

    @property
    def size(self):
        return 1

    @classmethod
    def make(cls):
        return cls()

    def rest(self):
        pass

    fly = rest


class Bird(Animal):
    __slots__ = ("wings",)
    legs = 2

    def sound(self):
        """Sing."""

    @property
    def size(self):
        return super().size / 2

    @classmethod
    def make(cls):
        return super().make()

    @logged
    def rest(self):
        super().rest()

    def fly(self):
        super.fly()


class Robin(Bird):
    pass


@pytest.mark.parametrize(
    ("name", "own", "said"),
    [
        (
            "sound",
            {},
            "Robin has no sound(), so Bird’s version runs: “Sing.” "
            "It overrides Animal’s: “Say nothing.”",
        ),
        ("legs", {}, "Robin has no legs, so Bird’s is used: 2. It overrides Animal’s: 4."),
        ("legs", {"legs": "1"}, "The object has its own legs: 1. That hides Bird’s."),
        ("legs", {"legs": "2"}, "The object has its own legs: 2. That is the same as Bird’s."),
        ("fly", {}, "Robin has no fly(), so Bird’s version runs. It overrides Animal’s."),
        (
            "size",
            {},
            "Robin has no size, so Bird’s version runs. It goes on with super() to Animal’s.",
        ),
        (
            "make",
            {},
            "Robin has no make(), so Bird’s version runs. It goes on with super() to Animal’s.",
        ),
        (
            "rest",
            {},
            "Robin has no rest(), so Bird’s version runs. It goes on with super() to Animal’s.",
        ),
        ("__init__", {}, "Robin and Bird have no __init__(), so Animal’s version runs."),
    ],
)
def test_a_lookup_in_words(name, own, said):
    assert " ".join(map(as_read, explain_lookup(lookup_in(Robin, name, **own)))) == said


def test_only_the_authors_names_are_read_and_none_of_their_code_runs():
    class Trap:
        def __getattribute__(self, name):
            raise AssertionError(name)

        __repr__ = __eq__ = __getattribute__

    class Odd(Bird):
        trap, huge = Trap(), 10**5000

    odd, bird, _ = read_lineage(Odd)
    assert odd.members == {"trap": Member(sketch="<Trap>"), "huge": Member(sketch="<int>")}
    assert list(bird.members) == ["legs", "sound", "size", "make", "rest", "fly"]


@pytest.mark.parametrize(
    ("name", "meant", "is_sure"),
    [
        ("Shoot", "shoot", True),
        ("hitPoints", "hit_points", True),
        ("shoto", "shoot", True),
        ("shot", "shoot", True),
        ("shoots", "shoot", False),
        ("get_y", "get_x", False),
        ("destroy", "destroyed", False),
        ("shout_out", "", False),
        ("y", "", False),
    ],
)
def test_misspellings(name, meant, is_sure):
    assert find_name_meant(name, ["shoot", "hit_points", "destroyed", "get_x", "x"]) == meant
    assert bool(meant and is_surely_misspelt(name, meant)) == is_sure
