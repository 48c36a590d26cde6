"""The dialog, and those that every screen can open."""
