"""The lists and objects of JSON, Python or JavaScript. The text is scanned, and never run."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

TOKEN = re.compile(
    r"""(?P<text>"(?:[^"\\\n]|\\.){0,4000}+"|'[^'\n]{0,1000}+')|(?:\#|//).*+"""
    r"""|(?P<mark>[\[\](){},:=\n])|(?P<word>[^\s\[\](){},:=\#]++)"""
)
DEEPEST = 60


@dataclass
class Group:
    """What stands between a pair of brackets. The whole text is one too, with no bracket."""

    bracket: str
    line: int
    items: list["Item"] = field(default_factory=list)
    closed: bool = False
    followed_by: str = ""  # the word after it, on the same line

    @property
    def is_list(self) -> bool:
        return self.bracket in ("[", "(") or not any(item.name for item in self.items)

    @property
    def words(self) -> list[str] | None:
        """Its items, if none of them is a group."""
        words = [item.value for item in self.items if isinstance(item.value, str)]
        return words if len(words) == len(self.items) else None

    @property
    def groups(self) -> list["Group"]:
        return [item.value for item in self.items if isinstance(item.value, Group)]


class Item(NamedTuple):
    name: str  # before a : or an =, if there is one
    value: str | Group


def scan(text: str) -> Group:
    whole = Group("", 1, closed=True)
    open_groups, line, name = [whole], 1, ""
    previous: str | Group = ""  # the token before, or the group that it closed
    for token in TOKEN.finditer(text):
        mark, items = token["mark"], open_groups[-1].items
        if token.lastgroup in ("text", "word"):
            word = token["word"] or token["text"][1:-1]
            if isinstance(previous, Group):
                previous.followed_by = word
            items.append(Item(name, word))
            name, previous = "", "word"
        elif mark in ("[", "(", "{"):
            if len(open_groups) > DEEPEST:
                raise ValueError(f"line {line}: the brackets are nested too deeply for a puzzle")
            open_groups.append(Group(mark, line))
            items.append(Item(name, open_groups[-1]))
            name, previous = "", mark
        elif mark in ("]", ")", "}") and len(open_groups) > 1:
            name, previous = "", open_groups.pop()
            previous.closed = True
        elif mark:
            if mark in ":=" and previous == "word":
                name = str(items.pop().value)
            elif mark == "," == previous:
                items.append(Item("", ","))  # a cell is missing
            elif mark == "\n":
                line += 1
            previous = mark
    return whole
