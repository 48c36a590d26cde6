"""What the puzzles share: the search player, and the screens that lead to it."""
