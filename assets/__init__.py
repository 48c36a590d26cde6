"""Art, sounds and tables, as data. `game.content` reads them."""
