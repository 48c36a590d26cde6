"""The ways in: the command line, the home screen, and the one list of games."""
