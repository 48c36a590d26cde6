"""Nim as it is played: games, the computer, the game tree, advice and words."""
