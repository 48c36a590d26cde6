"""Rectangula: the board and its rules, two searches, hints, new puzzles and text formats."""
