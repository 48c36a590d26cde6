"""The *fits* of each clue: the rectangles that it could have. Smart and the hints use them."""
