"""Finds a search on a grid in a recording, and turns it into placements and undos."""
