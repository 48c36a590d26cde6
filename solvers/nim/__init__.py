"""Nim: its rules, and two searches for a winning move.

The answer is a verdict, not a line of play, so these searches undo every move that they place.
"""
