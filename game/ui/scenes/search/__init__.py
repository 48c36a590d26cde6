"""The one search player, which all three puzzles use."""
