"""The code that all puzzles share: attempts, saving, levels, lessons, and the playing screen."""
