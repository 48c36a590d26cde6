"""Pictures of the games. Play, the search player and the home screen all use the same ones."""
