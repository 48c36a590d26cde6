"""The one list of games, in the order of their cards."""

from game import invaders, knight, nim, rectangula

GAMES = (
    invaders.GAME,
    rectangula.GAME,
    knight.GAME,
    nim.GAME,
)
