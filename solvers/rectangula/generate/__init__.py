"""New puzzles. `generator.py` is the way in."""
