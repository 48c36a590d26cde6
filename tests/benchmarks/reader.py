"""The reader on texts that are made to slow it: ten times the text should cost ten times."""

import contextlib
import time

from game.rectangula.formats import read_puzzles

TEXTS = {
    "empty lines in a list": lambda n: "[[1]]" + "\n" * n + "[1]",
    "many lists": lambda n: "[[1]]\n" * (n // 6),
    "many grids": lambda n: "2 .\n. 2\n\n" * (n // 9),
    "many IDs": lambda n: "2x1:2a\n" * (n // 7),
    "many links": lambda n: "p?shikaku/2/1/2g\n" * (n // 17),
    "titles": lambda n: "a title\n" * (n // 8),
    "one column": lambda n: "1\n" * (n // 2),
    "clues": lambda n: "".join(f"{i // 200} {i % 200} 1\n" for i in range(n // 11)),
    "spaces": lambda n: "1" + " " * n + "x",
    "long lines": lambda n: ("1" + " " * 4998 + "\n") * (n // 5000),
    "quotes": lambda n: "{" + '"' * n,
    "digits": lambda n: "1" * n,
    "hashes": lambda n: ("1 " + "# " * 2000 + "\n") * (n // 4003),
    "letters": lambda n: "A\n" * (n // 2),
    "named sizes": lambda n: "rows: 3\n" * (n // 8),
    "many runs": lambda n: "040003200\n\n" * (n // 11),
    "settings": lambda n: "size 1\nproblem\n1\n" * (n // 17),
}


def seconds_to_read(text):
    began = time.perf_counter()
    with contextlib.suppress(ValueError):
        read_puzzles(text)
    return time.perf_counter() - began


if __name__ == "__main__":
    for name, make in TEXTS.items():
        small, large = seconds_to_read(make(99_000)), seconds_to_read(make(990_000))
        print(f"{name:24} 1 MB in {large:.2f} s, {large / small:.0f} times 100 KB", flush=True)
