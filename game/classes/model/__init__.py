"""The data behind the Classes screen: facts about the classes, and a small demo game."""
