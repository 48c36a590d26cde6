"""The screens of the knight's tour."""
