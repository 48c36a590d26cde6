"""The kinds of bug, the likeliest first. Each has words that say where, but not what to write."""

from typing import NamedTuple


class Kind(NamedTuple):
    title: str
    clue: str


KINDS = {
    "idle comparison": Kind("This line does nothing.", "It only compares, and changes no value."),
    "forgotten undo": Kind(
        "A move is never taken back.",
        "When the call on this line fails, what was done before it still stands.",
    ),
    "wrong indentation": Kind(
        "This line is in the wrong block.", "See how far it is indented: when should it run?"
    ),
    "lost answer": Kind(
        "An answer is lost.", "A result is worked out here, but it never gets back to the caller."
    ),
    "early return": Kind(
        "It gives up too soon.",
        "This line ends the loop even after a failure. Is more left to try?",
    ),
    "shared default": Kind(
        "Every call shares one default.",
        "A default value is made once, with the function. What one call adds, the next one finds.",
    ),
    "shared rows": Kind(
        "The rows are all one list.",
        "Multiplying a list repeats the same row, so a change to one shows in all.",
    ),
    "shared attribute": Kind(
        "Every object shares one list.", "It is made once, with the class, and not for each object."
    ),
    "wrong result": Kind(
        "This is the wrong thing to return.",
        "What does the caller do with it? Look at its condition.",
    ),
    "wrong bound": Kind(
        "A bound is out by one.", "Try this condition on the value right at its edge."
    ),
    "swapped names": Kind(
        "Two things have changed places.", "Check their order, such as rows before columns."
    ),
    "wrapped index": Kind(
        "A negative index gets through.",
        "Python counts a negative index from the far end of a list.",
    ),
    "missing part": Kind("Something is left out.", "What else does this value depend on?"),
    "reversed test": Kind("A condition is wrong.", "Say aloud when it should be true."),
    "missed move": Kind("A move is missing.", "Count these moves, and draw them."),
    "lost total": Kind(
        "An earlier value is thrown away.", "What becomes of the value that it had before?"
    ),
    "wrong number": Kind("A number is wrong.", "Work the smallest case by hand, and compare."),
    "wrong length": Kind("Rows and columns are mixed up.", "Which of the two is counted here?"),
    "missing copy": Kind(
        "One list is used in two places.", "It is not copied here, so a later change shows in both."
    ),
    "wrong operator": Kind("An operator is wrong.", "Work this line by hand, and compare."),
    "off by one": Kind("A value is out by one.", "Should it change here, and by how much?"),
    "wrong undo": Kind("The undo is wrong.", "It must take back exactly what the move did."),
    "wrong name": Kind(
        "This is the wrong variable.", "Say what each name on this line stands for."
    ),
    "needless line": Kind("This line does harm.", "What would happen without it?"),
}
