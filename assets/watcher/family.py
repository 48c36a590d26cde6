class Node:
    """One node of a tree, with any number of children."""

    def __init__(self, name: str, *children: "Node") -> None:
        self.name = name
        self.children = list(children)

    def height(self) -> int:
        tallest = 0
        for child in self.children:
            below = child.height()
            tallest = max(tallest, below + 1)
        return tallest


left = Node("B", Node("D"), Node("E", Node("G")))
root = Node("A", left, Node("C", Node("F")))
print(root.height())
