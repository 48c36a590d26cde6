"""The code that solves Rectangula as a person would, to give hints and to grade boards."""
