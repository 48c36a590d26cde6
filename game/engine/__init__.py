"""The engine: code that all the games share. It imports none of the games."""
