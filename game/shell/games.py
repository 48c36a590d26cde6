"""The one list of games, in the order of their cards."""

from game import invaders, knight, nim, oopy_invaders, rectangula

GAMES = (
    invaders.make_game(oopy_invaders.make_title),
    rectangula.GAME,
    knight.GAME,
    nim.GAME,
)
