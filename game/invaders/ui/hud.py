"""The status displays beside the playfield: score, lives, power-ups and progress."""

from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box, Viewport
from game.engine.ui.theme import BODY, TITLE, Style
from game.invaders.content import load_sprites
from game.invaders.model.campaign import Campaign
from game.invaders.model.chain import STEPS_BEFORE_FADING, ChainScore
from game.invaders.model.data import BOSS_EVERY, GROUND_Y
from game.invaders.model.player import Player
from game.invaders.model.run import Run
from game.invaders.model.score import KILLS_PER_GIFT
from game.invaders.model.upgrades import TOP_LEVEL
from game.invaders.model.weapons import Bubble
from game.invaders.ui.pixel_canvas import PixelCanvas

COLOUR_SPRITES = {"cyan": "sniper", "magenta": "stinger", "yellow": "grunt"}
LARGE = Style(35)
TIMER_WIDTH, TIMER_Y = 22, GROUND_Y + 3


def _draw_line(
    canvas: Canvas, room: Box, text: str, style: Style, paint: str, gap: float = 10
) -> Box:
    """Draw one line of text at the top of `room`, and return the space that is left."""
    row, room = room.cut_top(style.size, gap)
    canvas.draw_text(text, row.mid_left, style, paint, fit=row.w)
    return room


def _draw_icons(
    canvas: PixelCanvas, room: Box, sprite: str, paints: list[str], *, flat: bool
) -> Box:
    """Draw a row of `sprite`, one for each colour in `paints`. Return the space that is left."""
    row, room = room.cut_top(26, gap=12)
    pitch = min(48, row.w / max(4, len(paints)))
    dots_across = max(14, len(load_sprites()[sprite][0][0]) + 2)
    # Round the size down, so that the icons do not touch.
    dot = int(pitch * canvas.scale / dots_across) / canvas.scale
    for index, paint in enumerate(paints):
        centre = row.x + (index + 0.42) * pitch, row.centre[1]
        canvas.draw_sprite(sprite, centre, paint, dot, flat=flat)
    return room


def _draw_bar(canvas: Canvas, room: Box, name: str, share: float, paint: str) -> Box:
    """Draw a labelled bar that is filled to `share` (0 to 1), and return the space that is left."""
    room = _draw_line(canvas, room, name, BODY, paint, gap=4)
    canvas.draw_meter(room._replace(w=140, h=6), share, paint)
    return room.cut_top(16, gap=0)[1]


def _draw_chain(canvas: PixelCanvas, room: Box, score: ChainScore) -> Box:
    """Draw the score multiplier, such as "×3", and a bar that shows how near the next one is."""
    paint = "red" if score.is_fading else "yellow"
    room = _draw_line(canvas, room, f"×{score.multiplier}", LARGE, paint, gap=8)
    bar, room = room._replace(w=min(room.w, 184)).cut_top(12, gap=20)
    canvas.draw_meter(bar, score.multiplier_progress, paint)
    return room


def draw_chain_timers(canvas: PixelCanvas, view: Viewport, world: Campaign, share: float) -> None:
    """Draw a bar below each ship that shows the time until the score multiplier starts to fall.

    `share` is how far this frame is between the previous step and the current step, from 0 to 1.
    """
    for player, chain in zip(world.players, world.chains, strict=True):
        if (ship := player.ship).alive and chain.links >= 1 and not world.cleared:
            x = ship.last_x + (ship.x - ship.last_x) * share  # the x at which the ship is drawn
            bar = view.box(x - TIMER_WIDTH / 2, TIMER_Y, TIMER_WIDTH, 3)
            left = chain.steps_until_fading / STEPS_BEFORE_FADING
            canvas.fill(bar.inset(-view.unit), "red" if chain.is_fading else "space")
            canvas.fill(bar, "space" if chain.is_fading else "line")
            canvas.fill(bar.inset(bar.w * (1 - left) / 2, 0), "yellow")


def _draw_specials(canvas: PixelCanvas, room: Box, player: Player, key: str) -> Box:
    ship, specials = player.ship, player.score.specials
    room = _draw_line(
        canvas, room, f"{ship.special}: {key}", BODY, "cyan" if specials >= 1 else "dim", 5
    )
    row, room = room.cut_top(12, gap=18)
    for index, box in enumerate(row.columns(ship.max_specials, gap=8)):
        canvas.draw_meter(box, max(0, specials - index), "cyan" if specials >= index + 1 else "dim")
    return room


def draw_player(canvas: PixelCanvas, room: Box, player: Player, special_key: str) -> None:
    score, ship = player.score, player.ship
    room = _draw_line(canvas, room, f"{player.index + 1}UP", TITLE, "dim")
    room = _draw_line(canvas, room, str(score.points), LARGE, player.colour, gap=14)
    if isinstance(score, ChainScore):
        room = _draw_specials(canvas, _draw_chain(canvas, room, score), player, special_key)
    else:
        row, room = room.cut_top(24, gap=16)
        canvas.draw_text(f"×{score.multiplier}", row.mid_left, TITLE, "yellow")
        canvas.draw_meter(Box(row.x + 50, row.y + 9, 90, 6), score.multiplier_progress, "yellow")
    if player.lives:
        room = _draw_icons(canvas, room, ship.name, [player.colour] * player.lives, flat=False)
    else:
        room = _draw_line(canvas, room, "No ships", BODY, "red", gap=21)
    paints = [
        score.kill_colour if index < score.kills_in_a_row else "line"
        for index in range(KILLS_PER_GIFT)
    ]
    sprite = COLOUR_SPRITES.get(score.kill_colour, "grunt")
    room = _draw_icons(canvas, room.cut_top(6)[1], sprite, paints, flat=True)
    gifts, room = room.cut_top(80)
    if ship.alive and ship.power_left:
        share = ship.power_left / ship.power_steps
        gifts = _draw_bar(canvas, gifts, ship.weapon.name, share, ship.weapon.colour)
    elif score.kills_in_a_row:
        wanted = f"{KILLS_PER_GIFT - score.kills_in_a_row} for {score.next_drop.name}"
        gifts = _draw_line(canvas, gifts, wanted, BODY, "dim")
    if ship.alive and ship.bubble_left:
        _draw_bar(canvas, gifts, Bubble.name, ship.bubble_left / ship.power_steps, Bubble.colour)
    for upgrade in player.upgrades:
        row, room = room.cut_top(BODY.size, gap=8)
        canvas.draw_text(upgrade.name, row.mid_left, BODY, "steel", fit=96)
        draw_levels(canvas, Box(row.x + 102, row.y + 3, 38, 10), upgrade.level)


def draw_levels(canvas: Canvas, box: Box, level: int) -> None:
    """Draw one small box for each level of an upgrade. The first `level` boxes are bright."""
    for index, pip in enumerate(box.columns(TOP_LEVEL, gap=box.w / 10)):
        canvas.fill(pip, "cyan" if index < level else "line")


def draw_best(canvas: PixelCanvas, room: Box, best: int) -> None:
    _draw_line(canvas, _draw_line(canvas, room, "BEST", TITLE, "dim"), str(best), LARGE, "steel")


def draw_progress(canvas: PixelCanvas, room: Box, world: Run) -> None:
    """Draw a title such as "WAVE 3", and a box for each wave in this group of `BOSS_EVERY`."""
    room = room.cut_bottom(50)[0]
    done = (world.wave_number - 1) % BOSS_EVERY
    title = world.place_name if isinstance(world, Campaign) else f"WAVE {world.wave_number}"
    room = _draw_line(canvas, room, title, TITLE, "dim", gap=12)
    for index, box in enumerate(room._replace(w=min(room.w, 184), h=14).columns(BOSS_EVERY, gap=9)):
        canvas.fill(box, "cyan" if index < done else "yellow" if index == done else "line")
