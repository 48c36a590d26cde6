"""The search player, and the screens and views that the puzzles build on."""
