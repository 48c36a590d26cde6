"""The entry points of the app: the command line, the home screen, and the list of games."""
