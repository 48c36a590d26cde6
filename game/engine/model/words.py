"""Small helpers for text that people read."""

from typing import NamedTuple

NUMBER_WORDS = "no one two three four five six seven eight nine ten eleven twelve"


class Remark(NamedTuple):
    """A headline, and the reason behind it."""

    title: str
    because: str = ""


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def listing(items: list[str], last: str = "and") -> str:
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def list_the_first(texts: list[str], total: int) -> str:
    """Return a text such as "1, 2 and 5 more"."""
    hidden = total - len(texts)
    return listing([*texts, f"{hidden:,} more"] if hidden else texts)


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?", "!")) else ".")


def printable(text: str) -> str:
    """Text from outside, made safe for a font."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def clock(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    return (
        f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 60 else f"{minutes}:{rest:02}"
    )


def in_words(amount: int) -> str:
    words = NUMBER_WORDS.split()
    return words[amount] if amount < len(words) else str(amount)
