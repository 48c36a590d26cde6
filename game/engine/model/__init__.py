"""Logic and data types that the games share. Nothing here uses pygame, the clock or files."""
