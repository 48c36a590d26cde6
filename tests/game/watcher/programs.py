"""Ordinary programs in many styles. Python and pytest say what each does, so no test has to.

Each is its main file, and then any others, each after a line of the form `--- name`.
"""

FACT = "def fact(n):\n    return 1 if n == 0 else n * fact(n - 1)\n"
BAD_FACT = FACT.replace("n *", "n +")
DOCTEST = '"""\n>>> fact(3)\n6\n"""\n'

PROGRAMS = {
    "unclosed files, atexit, and a thread that outlives the script": f"""{FACT}
import atexit, threading, time
from concurrent.futures import ThreadPoolExecutor
log = open("log.txt", "w")
atexit.register(lambda: log.write("bye"))
threading.Thread(target=lambda: (time.sleep(0.05), log.write("late"))).start()
pool = ThreadPoolExecutor(2)
assert list(pool.map(fact, range(4))) == [1, 1, 2, 6]
""",
    "a finalizer and a generator that write as Python ends": """
class Log:
    def __del__(self):
        self.file.write(LAST_WORD)
        self.file.close()
def lines():
    with open("lines.txt", "w") as file:
        yield file.write("one")
LAST_WORD, log, waiting = "bye", Log(), lines()
log.file = open("log.txt", "w")
assert next(waiting) == 3
""",
    "an unclosed file and a crash": f"""{BAD_FACT}
out = open("out.txt", "w")
out.write("so far")
assert fact(4) == 24
""",
    "files are closed and objects freed when Python frees them": """
import weakref
class Node:
    freed = 0
    def __del__(self):
        Node.freed += 1
def save(text):
    file = open("saved.txt", "w")
    file.write(text)
def churn(n):
    nodes = [[Node()], {"key": Node()}]
    return churn(n - 1) if n else weakref.ref(nodes[0][0])
save("all of it")
assert open("saved.txt").read() == "all of it" and churn(2)() is None
assert Node.freed == 6
""",
    "a finalizer in a list, with no weak reference": """
freed = []
class Node:
    def __del__(self):
        freed.append(1)
def churn(n):
    nodes = [Node()]
    return n and churn(n - 1)
churn(2)
assert len(freed) == 3
""",
    "no method is called by the recording": """
import enum
calls = []
def noisy(name, base):
    return lambda self, *more: (calls.append(name), getattr(base, name)(self, *more))[1]
def subclass(base, *names):
    return type("Mine", (base,), {name: noisy(name, base) for name in names})
class Slots:
    __slots__ = ("unset",)
    def __getattr__(self, name):
        calls.append(name)
class Colour(enum.Enum):
    RED = 1
    def __str__(self):
        calls.append("str")
def hold(n, *things):
    return hold(n - 1, *things) if n else calls
assert hold(
    2,
    subclass(list, "__iter__", "__len__")([1]),
    subclass(tuple, "__getitem__", "__len__")([1]),
    subclass(dict, "items", "__iter__")(a=1),
    subclass(object, "__getattribute__", "__repr__")(),
    Slots(),
    Colour.RED,
) == []
""",
    "the deepest recursion that Python allows": """
import sys, threading
def down(n):
    return n and 1 + down(n - 1)
assert down(sys.getrecursionlimit() - 2) == 998 and threading.active_count() == 1
sys.setrecursionlimit(30)
assert down(28) == 28
""",
    "one call deeper than Python allows": """
def down(n):
    return n and 1 + down(n - 1)
assert down(999) == 999
""",
    "an assert after the recording has stopped": """
def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)
def main():
    result = fib(12)
    assert(result == 144)
main()
""",
    "files that are moved, removed, made and appended to": f"""{DOCTEST}{FACT}
import os, shutil, sqlite3, pathlib
here = pathlib.Path(__file__).resolve().parent
print(open("inbox/job.txt").read(), sorted(os.listdir("inbox")))
os.rename("inbox/job.txt", here / "done.txt")
os.mkdir("made")
assert sum(entry.stat().st_size for entry in os.scandir("inbox/deep")) in (2, 3)
shutil.copytree("inbox", "made/copy")
shutil.rmtree("inbox")
assert [p.name for p in here.rglob("*.csv")] == ["old.csv"] and not os.path.exists("inbox")
with open(os.path.join(os.environ["REAL_FOLDER"], "log.txt"), "a") as log:
    log.write("once")
assert open("log.txt").read() == "old once"
database = sqlite3.connect(here / "scores.db")
database.execute("create table scores (n)")
database.commit()
--- inbox/job.txt
work
--- inbox/deep/old.csv
1
--- log.txt
old """,
    "helpers in a package and beside the folder": """
import sys
sys.path.append("../library")
from shapes.maths import fact
import shared
def test_it():
    assert fact(shared.SIZE) == int(open("../library/answer.txt").read())
--- shapes/__init__.py
--- shapes/maths.py
"""
    + FACT
    + """--- ../library/shared.py
SIZE = 4
--- ../library/answer.txt
24
""",
    "fixtures, marks and classes": f"""{FACT}
import pytest, time
@pytest.fixture
def number():
    return 3
@pytest.mark.parametrize("n", [0, 1])
def test_small(n, capsys, tmp_path):
    print(fact(n))
    (tmp_path / "a").write_text(capsys.readouterr().out)
    assert (tmp_path / "a").read_text() == "1\\n"
@pytest.mark.xfail(strict=True)
def test_known():
    assert fact(0) == 0
class TestFact:
    def test_fixture(self, number, big):
        began = time.monotonic()
        time.sleep(0.02)
        assert fact(number) == 6 < big and time.monotonic() - began > 0.01
--- conftest.py
import pytest
@pytest.fixture
def big():
    return 99
""",
    "a failure in a class, beside a script that passes": f"""{BAD_FACT}
assert fact(0) == 1
class TestFact:
    def test_four(self):
        assert fact(4) == 24
""",
    "an error that does not come": f"""{FACT}
import pytest
def test_negative():
    with pytest.raises(ValueError):
        fact(0)
""",
    "a subtest that fails": f"""{BAD_FACT}
import unittest
class Facts(unittest.TestCase):
    def test_some(self):
        for n, wanted in [(0, 1), (4, 24)]:
            with self.subTest(n):
                self.assertEqual(fact(n), wanted)
if __name__ == "__main__":
    unittest.main(argv=["x"], exit=False)
""",
    "the message of an error in a doctest": '''
def half(n):
    """
    >>> half(1)
    Traceback (most recent call last):
    ValueError: odd
    """
    raise ValueError("even")
''',
    "asyncio, a pool of processes and a cleared screen": f"""{FACT}
import asyncio, multiprocessing, os
os.system("cls")
async def later(n):
    await asyncio.sleep(0)
    return fact(n)
def test_both():
    with multiprocessing.Pool(1) as pool:
        assert pool.map(abs, [-6]) == [asyncio.run(later(3))]
""",
}
