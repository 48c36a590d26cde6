"""The logic of attempts, hints, lessons and levels. Nothing here draws."""
