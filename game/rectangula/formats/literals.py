"""A scanner for the lists and objects in JSON, Python or JavaScript. It never runs the text."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

TOKEN = re.compile(
    r"""(?P<text>"(?:[^"\\\n]|\\.){0,4000}+"|'[^'\n]{0,1000}+')|(?:\#|//).*+"""
    r"""|(?P<mark>[\[\](){},:=\n])|(?P<word>[^\s\[\](){},:=\#]++)"""
)
MAX_DEPTH = 60  # the maximum depth of nested brackets


@dataclass
class Group:
    """The items between a pair of brackets. The whole text is also a group, with no bracket."""

    bracket: str
    line: int
    items: list["Item"] = field(default_factory=list)
    closed: bool = False
    followed_by: str = ""  # the word after the closing bracket, on the same line

    @property
    def is_list(self) -> bool:
        return self.bracket in ("[", "(") or not any(item.name for item in self.items)

    @property
    def words(self) -> list[str] | None:
        """The group's items as strings, or None if any item is a nested group."""
        words = [item.value for item in self.items if isinstance(item.value, str)]
        return words if len(words) == len(self.items) else None

    @property
    def groups(self) -> list["Group"]:
        return [item.value for item in self.items if isinstance(item.value, Group)]


class Item(NamedTuple):
    """One value in a group, with its name if it has one."""

    name: str  # the word before ":" or "=", or "" if there is none
    value: str | Group


def scan(text: str) -> Group:
    """Parse `text` into a tree of groups, one for each pair of brackets."""
    whole = Group("", 1, closed=True)
    open_groups, line, name = [whole], 1, ""
    previous: str | Group = ""  # the previous token, or the group that was just closed
    for token in TOKEN.finditer(text):
        mark, items = token["mark"], open_groups[-1].items
        if token.lastgroup in ("text", "word"):
            word = token["word"] or token["text"][1:-1]
            if isinstance(previous, Group):
                previous.followed_by = word
            items.append(Item(name, word))
            name, previous = "", "word"
        elif mark in ("[", "(", "{"):
            if len(open_groups) > MAX_DEPTH:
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
                items.append(Item("", ","))  # two commas in a row: a cell is missing
            elif mark == "\n":
                line += 1
            previous = mark
    return whole
