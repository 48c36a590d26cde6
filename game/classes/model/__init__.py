"""What the Classes screen knows of the classes, and the small game that it shows."""
