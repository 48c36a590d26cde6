"""The text that is drawn over the playfield."""

from collections.abc import Callable, Iterable

from game.engine.ui.canvas import CENTRE, LEFT, RIGHT
from game.engine.ui.geometry import Viewport
from game.engine.ui.theme import Style
from game.invaders.model.campaign import GRADE_STEPS, TALLY_STEPS, Campaign
from game.invaders.model.data import SHIP_COLOURS, WIDTH
from game.invaders.model.events import Cue, Event, Tally, WaveBegan
from game.invaders.model.run import Run
from game.invaders.ui.pixel_canvas import SIZE_PER_DOT, PixelCanvas

MESSAGE_STEPS = 85
GRADE_COLOURS = {"S": "yellow", "A": "green", "B": "cyan", "C": "steel"}
STEPS_PER_LINE = 18


class Announcer:
    """Draws messages such as "WAVE 3", the results of a wave, and the boss's health bar."""

    def __init__(self, world: Run) -> None:
        self.world = world
        self._lines: list[tuple[str, float, str]] = []  # each line's text, size and colour
        self._tally: Tally | None = None
        self._since = self._until = 0

    def announce(self, happened: Iterable[Event]) -> None:
        """Start showing a message or a table of results, for each event that needs one."""
        for event in happened:
            match event:
                case WaveBegan():
                    self._show(self._make_banner(event), event.banner_steps)
                case Tally():
                    self._show([], GRADE_STEPS if event.grades else TALLY_STEPS)
                    self._tally = event
                case Cue.CLEARED:
                    self._show([("WAVE CLEAR", 2.4, "green")])
                case Cue.GAME_OVER:
                    why = "They have landed" if self.world.landed else ""
                    self._show([("GAME OVER", 2.4, "red"), (why, 1, "ink")])

    def _make_banner(self, wave: WaveBegan) -> list[tuple[str, float, str]]:
        world = self.world
        if wave.boss:
            return [("WARNING", 2.4, "red"), (wave.name, 1, "ink")]
        if isinstance(world, Campaign) and world.in_bonus_stage:
            return [("BONUS STAGE", 2.4, "yellow"), (wave.name, 1, "ink")]
        if isinstance(world, Campaign) and world.wave_in_sector == 1:
            title, sector = world.place_name, world.sector
            return [(title, 1, "ink"), (sector.name, 2.4, "cyan"), (sector.tip, 1, "yellow")]
        return [(f"WAVE {wave.number}", 2.4, "cyan"), (wave.name, 1, "ink")]

    def _show(self, lines: list[tuple[str, float, str]], steps: int = MESSAGE_STEPS) -> None:
        self._lines, self._tally = lines, None
        self._since, self._until = self.world.steps, self.world.steps + steps

    def draw(self, canvas: PixelCanvas, view: Viewport) -> None:
        def write(
            text: str, x: float, y: float, dots: float, colour: str, align: float = CENTRE
        ) -> None:
            style = Style(dots * view.unit * SIZE_PER_DOT)
            canvas.draw_text(
                text, view.point(x, y), style, colour, align, fit=(WIDTH - 8) * view.unit
            )

        if (boss := self.world.boss) and boss.alive:
            write(self.world.wave.name, WIDTH / 2, 6, 1, "ink")
            bar = view.box(46, 13, WIDTH - 92, 4)
            canvas.fill(bar, "button")
            canvas.fill(bar._replace(w=bar.w * boss.health * min(1, boss.age / 90)), "magenta")
            for third in bar.columns(3, gap=0)[1:]:
                canvas.fill(third._replace(w=view.unit), "space")
        if self.world.steps >= self._until:
            return
        # In the campaign the message is lower, so that it does not hide the arriving invaders.
        top = 206 - 19 * len(self._lines) if isinstance(self.world, Campaign) else 128
        for index, (text, dots, colour) in enumerate(self._lines):
            write(text, WIDTH / 2, top + 19 * index, dots, colour)
        if self._tally:
            _draw_tally(write, self._tally, (self.world.steps - self._since) // STEPS_PER_LINE)


def _draw_tally(write: Callable[..., None], tally: Tally, lines_due: int) -> None:
    """Draw the first `lines_due` lines of the results, and the grades once all lines are shown."""
    top = 32 if tally.grades else 72
    write(tally.title, WIDTH / 2, top, 2.4, "green")
    for index, (label, *figures) in enumerate(tally.lines[:lines_due]):
        y = top + 26 + 13 * index
        write(label, 76 - 20 * len(figures), y, 1, "steel", LEFT)
        for place, figure in enumerate(figures):
            write(figure, 224 - 20 * len(figures) + 40 * place, y, 1, SHIP_COLOURS[place], RIGHT)
    if lines_due <= len(tally.lines):
        return
    for place, (grade, goal) in enumerate(zip(tally.grades, tally.goals, strict=True)):
        middle = WIDTH / 2 + 124 * (place - (len(tally.grades) - 1) / 2)
        write(f"{place + 1}UP" if len(tally.grades) > 1 else "Grade", middle - 18, 135, 1, "steel")
        write(grade, middle + 14, 135, 3.4, GRADE_COLOURS[grade])
        for index, text in enumerate(goal):
            write(text, middle, 158 + 10 * index, 1, SHIP_COLOURS[place] if index else "steel")
