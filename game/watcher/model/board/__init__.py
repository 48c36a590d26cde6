"""One view of a recording: a search on a grid, as placements and undos."""
