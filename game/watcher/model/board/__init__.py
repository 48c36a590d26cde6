"""Finds a search on a grid in a recording, and lists the moves that it makes and undoes."""
