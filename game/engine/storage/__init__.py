"""Reading and writing the player's saved games, records and settings."""
