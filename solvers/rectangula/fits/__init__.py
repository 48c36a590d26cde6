"""The rectangles that each clue could have (its *fits*), for the smart search and the hints."""
