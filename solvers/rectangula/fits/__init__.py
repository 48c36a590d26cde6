"""The rectangles that each clue could take, as sets. The smart search and the hints share them."""
