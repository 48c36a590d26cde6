"""A program's subclasses: how its calls find their methods, and the usual mistakes in them."""
