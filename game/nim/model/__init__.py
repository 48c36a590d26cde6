"""The model of Nim: attempts, the computer's moves, the game tree, and hints."""
