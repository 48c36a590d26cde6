"""The readouts on both sides of the playfield."""

from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.theme import DISPLAY, HEADING, KICKER, SMALL, Style
from game.invaders.model.score import RUN_LENGTH
from game.invaders.model.ship import Ship
from game.invaders.model.bullets import POWER_COLOURS
from game.invaders.model.world import World
from game.invaders.ui import pixel_art

RUN_SPRITES = {"cyan": "sniper", "magenta": "stinger", "yellow": "grunt"}


def _readout(
    canvas: Canvas, room: Box, name: str, value: str, style: Style, paint: str = "ink"
) -> Box:
    row, room = _heading(canvas, room, name).cut_top(style.size + 4, gap=8)
    canvas.text(value, row.mid_left, style, paint, fit=row.w)
    return room


def _heading(canvas: Canvas, room: Box, name: str, paint: str = "dim") -> Box:
    row, room = room.cut_top(16, gap=0)[1].cut_top(20, gap=4)
    canvas.text(name, row.mid_left, KICKER, paint)
    return room


def _icons(canvas: Canvas, row: Box, sprite: str, paints: list[str]) -> None:
    pitch = min(38, row.w / max(4, len(paints)))
    dot = max(1, int(pitch / 14 * canvas.scale))
    for index, paint in enumerate(paints):
        picture = pixel_art.sprite(canvas.stamps, sprite, 0, canvas.colour(paint), dot, flat=True)
        canvas.stamp(picture, (row.x + index * pitch + 6.5 * dot / canvas.scale, row.centre[1]))


def draw_left(canvas: Canvas, room: Box, world: World, best: int) -> None:
    lives = _heading(canvas, room.cut_bottom(76)[0], "LIVES")
    _icons(canvas, lives, "ship", ["ink"] * world.lives)
    room = _readout(canvas, room, "SCORE", f"{world.score.points:,}", DISPLAY)
    room = _readout(canvas, room, "BEST", f"{max(best, world.score.points):,}", HEADING, "dim")
    _readout(canvas, room, "WAVE", str(world.wave_number), HEADING)


def draw_right(canvas: Canvas, room: Box, world: World) -> None:
    score, ship = world.score, world.ship
    bar, room = _readout(
        canvas, room, "MULTIPLIER", f"× {score.multiplier}", DISPLAY, "yellow"
    ).cut_top(8, gap=24)
    canvas.meter(bar, score.towards_next_level, "yellow")

    row, room = _heading(canvas, room, "COLOUR RUN").cut_top(34, gap=2)
    paints = [score.run_colour if index < score.run else "line" for index in range(RUN_LENGTH)]
    _icons(canvas, row, RUN_SPRITES.get(score.run_colour, "grunt"), paints)
    row, room = room.cut_top(20, gap=20)
    aim = (
        f"{RUN_LENGTH - score.run} more for {score.next_drop}"
        if score.run
        else f"{RUN_LENGTH} of one colour"
    )
    canvas.text(aim, row.mid_left, SMALL, "dim", fit=row.w)

    if ship.power and ship.alive:
        colour = POWER_COLOURS[ship.power]
        bar = _heading(canvas, room, ship.power.upper(), colour).cut_top(4, gap=0)[1]
        canvas.meter(bar._replace(h=8), ship.power_left / Ship.POWER_STEPS, colour)
