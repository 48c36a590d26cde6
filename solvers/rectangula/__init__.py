"""Rectangula: the board and its rules, three searches, hints and new puzzles."""
