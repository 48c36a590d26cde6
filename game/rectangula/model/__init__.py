"""The model of Rectangula: a board in play, a board in the editor, and the hints."""
