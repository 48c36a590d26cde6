"""The scenes and panels of the Classes screen and its lesson."""
