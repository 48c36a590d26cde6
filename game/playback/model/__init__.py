"""The logic of recording a search and playing it back. Nothing here draws."""
