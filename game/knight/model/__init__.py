"""The model of the knight's tour: attempts, hints, and the words that explain a search."""
