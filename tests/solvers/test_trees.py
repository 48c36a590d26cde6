import sys

import pytest

from solvers.trees import GameTree, NimGameTree, Tree, createFullTree


def test_a_tree_counts_and_prints_itself():
    root, middle, leaf = map(Tree, "ABC")
    root.addChild(middle)
    middle.addChild(leaf)
    root.addChild(leaf)
    assert str(root) == "A\n**B\n****C\n**C\n"
    assert middle.getStringHelper(depth=2) == "****B\n******C\n"
    assert root.getTotalNumNodes() == 4
    assert root.getHeight() == 2
    assert root.getChildren() == [middle, leaf]
    assert leaf.getTotalNumNodes() == 1
    assert leaf.getHeight() == 0
    assert leaf.getNodeValue() == "C"


def test_a_full_tree_shares_no_node():
    tree = createFullTree(2, 3, 0)
    tree.getChildren()[0].addChild(Tree(1))
    assert tree.getTotalNumNodes() == 14
    assert str(createFullTree(0, 3, "x")) == str(createFullTree(999, 0, "x")) == "x\n"


def test_the_tallest_tree_can_be_measured_and_printed():
    tree = createFullTree(200, 1, 0)
    assert tree.getHeight() == 200
    assert tree.getTotalNumNodes() == 201
    assert str(tree).count("\n") == 201


def test_the_nim_tree_takes_one_and_then_two():
    tree = NimGameTree(2, False)
    assert isinstance(tree, GameTree)
    assert str(tree) == "2, myTurn=False\n**1, myTurn=True\n****0, myTurn=False\n**0, myTurn=True\n"
    assert NimGameTree(10, True).getTotalNumNodes() == 232


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: createFullTree(201, 1, 0), "200"),
        (lambda: createFullTree(7, 10, 0), "5,000,000"),
        (lambda: createFullTree(1, 5_000_000, 0), "5,000,000"),
        (lambda: createFullTree(-1, 2, 0), "height"),
        (lambda: createFullTree(2, 2.0, 0), "numChildren"),
        (lambda: NimGameTree(31, True), "5,000,000"),
        (lambda: NimGameTree(-1, True), "numPieces"),
        (lambda: GameTree(1, "yes"), "myTurn"),
        (lambda: Tree(1).addChild(2), "Tree"),
    ],
)
def test_bad_arguments_are_named(call, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        call()


@pytest.mark.parametrize("method", [Tree.getHeight, Tree.getTotalNumNodes, str])
def test_a_tall_chain_works_until_pythons_own_limit(method):
    def chain_of(height):
        tree = Tree(0)
        for _ in range(height):
            child, tree = tree, Tree(0)
            tree.addChild(child)
        return tree

    assert method(chain_of(800)) in (800, 801, "".join("**" * n + "0\n" for n in range(801)))
    with pytest.raises(RecursionError):
        method(chain_of(sys.getrecursionlimit()))
