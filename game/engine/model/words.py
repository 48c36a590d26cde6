"""Small functions that format text for people to read."""

from typing import NamedTuple

NUMBER_WORDS = "no one two three four five six seven eight nine ten eleven twelve"


class Remark(NamedTuple):
    """A short title, and a sentence that gives the reason for it."""

    title: str
    because: str = ""


def count(number: int, noun: str) -> str:
    """Return a number with its noun, such as "1 move" or "1,200 moves"."""
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def join_words(items: list[str], last: str = "and") -> str:
    """Join the items into a phrase such as "a, b and c". `last` goes before the last item."""
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def list_the_first(texts: list[str], total: int) -> str:
    """Name the first few of `total` items: ["a", "b"] and 7 give "a, b and 5 others"."""
    hidden = total - len(texts)
    return join_words([*texts, count(hidden, "other")] if hidden else texts)


def make_sentence(text: str) -> str:
    """Return the text with a capital first letter, and with a full stop if it needs one."""
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?", "!")) else ".")


def make_printable(text: str) -> str:
    """Replace each character that a font cannot draw, such as a newline, with a space."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def format_time(seconds: float) -> str:
    """Return a time as text, such as "2:05" or "1:02:05"."""
    minutes, rest = divmod(int(seconds), 60)
    return (
        f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 60 else f"{minutes}:{rest:02}"
    )


def spell_number(amount: int) -> str:
    """Return a number up to twelve as a word, and a larger number as digits. 0 is "no"."""
    words = NUMBER_WORDS.split()
    return words[amount] if amount < len(words) else str(amount)
