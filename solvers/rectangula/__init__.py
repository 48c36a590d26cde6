"""Rectangula: the board and its rules, two searches, hints and new puzzles."""
