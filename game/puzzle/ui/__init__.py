"""The screens and views that the puzzles build on."""
