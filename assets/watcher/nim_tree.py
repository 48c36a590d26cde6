class Tree:
    """A value and a list of smaller trees."""

    def __init__(self, value: int) -> None:
        self.value = value
        self.children: list[Tree] = []

    def addChild(self, child: "Tree") -> None:
        self.children.append(child)


class GameTree(Tree):
    """A tree that also knows whose turn it is."""

    def __init__(self, value: int, myTurn: bool) -> None:
        super().__init__(value)
        self.myTurn = myTurn


class NimGameTree(GameTree):
    """Every way that a game of Nim can go."""

    def __init__(self, pieces: int, myTurn: bool) -> None:
        super().__init__(pieces, myTurn)
        for take in (1, 2):
            if take <= pieces:
                self.addChild(NimGameTree(pieces - take, not myTurn))
