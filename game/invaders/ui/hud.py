"""The readouts on both sides of the playfield."""

from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.theme import BODY, TITLE, Style
from game.invaders.model.campaign import Campaign
from game.invaders.model.data import BOSS_EVERY
from game.invaders.model.player import Player
from game.invaders.model.run import Run
from game.invaders.model.score import RUN_LENGTH
from game.invaders.ui.pixel_canvas import PixelCanvas

RUN_SPRITES = {"cyan": "sniper", "magenta": "stinger", "yellow": "grunt"}
LARGE = Style(35)


def _line(canvas: Canvas, room: Box, text: str, style: Style, paint: str, gap: float = 10) -> Box:
    row, room = room.cut_top(style.size, gap)
    canvas.text(text, row.mid_left, style, paint, fit=row.w)
    return room


def _icons(canvas: PixelCanvas, room: Box, sprite: str, paints: list[str], *, flat: bool) -> Box:
    row, room = room.cut_top(26, gap=12)
    pitch = min(48, row.w / max(4, len(paints)))
    for index, paint in enumerate(paints):
        centre = row.x + (index + 0.42) * pitch, row.centre[1]
        canvas.sprite(sprite, centre, paint, int(pitch / 14), flat=flat)
    return room


def draw_player(canvas: PixelCanvas, room: Box, player: Player) -> None:
    score, ship = player.score, player.ship
    room = _line(canvas, room, f"{player.index + 1}UP", TITLE, "dim")
    room = _line(canvas, room, str(score.points), LARGE, player.colour, gap=14)
    row, room = room.cut_top(24, gap=16)
    canvas.text(f"×{score.multiplier}", row.mid_left, TITLE, "yellow")
    canvas.meter(Box(row.x + 50, row.y + 9, 90, 6), score.towards_next_level, "yellow")
    if player.lives:
        room = _icons(canvas, room, "ship", [player.colour] * player.lives, flat=False)
    else:
        room = _line(canvas, room, "No ships", BODY, "red", gap=21)
    paints = [score.run_colour if index < score.run else "line" for index in range(RUN_LENGTH)]
    sprite = RUN_SPRITES.get(score.run_colour, "grunt")
    room = _icons(canvas, room.cut_top(6)[1], sprite, paints, flat=True)
    if ship.power_left and ship.alive:
        bar = _line(canvas, room, ship.weapon.name, BODY, ship.weapon.colour, gap=4)
        canvas.meter(
            bar._replace(w=140, h=6), ship.power_left / ship.power_steps, ship.weapon.colour
        )
    elif score.run:
        _line(canvas, room, f"{RUN_LENGTH - score.run} for {score.next_drop.name}", BODY, "dim")
    room = room.cut_top(40)[1]
    for upgrade in player.upgrades:
        room = _line(canvas, room, upgrade.name, BODY, "cyan", gap=6)


def draw_best(canvas: PixelCanvas, room: Box, best: int) -> None:
    _line(canvas, _line(canvas, room, "BEST", TITLE, "dim"), str(best), LARGE, "steel")


def draw_progress(canvas: PixelCanvas, room: Box, world: Run) -> None:
    room = room.cut_bottom(50)[0]
    sector, done = divmod(world.wave_number - 1, BOSS_EVERY)
    title = f"SECTOR {sector + 1}" if isinstance(world, Campaign) else f"WAVE {world.wave_number}"
    room = _line(canvas, room, title, TITLE, "dim", gap=12)
    for index, box in enumerate(room._replace(w=min(room.w, 184), h=14).columns(BOSS_EVERY, gap=9)):
        canvas.fill(box, "cyan" if index < done else "yellow" if index == done else "line")
