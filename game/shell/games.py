"""The list of games, in the order in which the home screen shows them."""

from game import invaders, knight, nim, oopy_invaders, rectangula

GAMES = (
    invaders.make_game(oopy_invaders.make_title),
    rectangula.GAME,
    knight.GAME,
    nim.GAME,
)
