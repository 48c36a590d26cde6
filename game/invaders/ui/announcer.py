"""What is written over the field: banners, the tally, and a boss's health."""

from collections.abc import Iterable

from game.engine.ui.canvas import CENTRE, LEFT, RIGHT
from game.engine.ui.geometry import Viewport
from game.engine.ui.theme import Style
from game.invaders.model.campaign import GRADE_STEPS, TALLY_STEPS, Campaign
from game.invaders.model.data import SHIP_COLOURS, WIDTH
from game.invaders.model.events import Cue, Event, Tally, WaveBegan
from game.invaders.model.run import Run
from game.invaders.ui.pixel_canvas import SIZE_A_DOT, PixelCanvas

BANNER_STEPS, SECTOR_STEPS = 85, 150
GRADE_COLOURS = {"S": "yellow", "A": "green", "B": "cyan", "C": "steel"}
STEPS_A_LINE = 18


class Announcer:
    def __init__(self, world: Run) -> None:
        self.world = world
        self._lines: list[tuple[str, float, str]] = []  # with a size in dots, and a colour
        self._tally: Tally | None = None
        self._since = self._until = 0

    def hear(self, happened: Iterable[Event]) -> None:
        for event in happened:
            match event:
                case WaveBegan():
                    self._announce_wave(event)
                case Tally():
                    self._show([], GRADE_STEPS if event.grades else TALLY_STEPS)
                    self._tally = event
                case Cue.CLEARED:
                    self._show([("WAVE CLEAR", 2.4, "green")])
                case Cue.GAME_OVER:
                    why = "They have landed" if self.world.landed else ""
                    self._show([("GAME OVER", 2.4, "red"), (why, 1, "ink")])

    def _announce_wave(self, wave: WaveBegan) -> None:
        world = self.world
        if wave.boss:
            self._show([("WARNING", 2.4, "red"), (wave.name, 1, "ink")], 150)
        elif isinstance(world, Campaign) and world.in_bonus_stage:
            self._show([("BONUS STAGE", 2.4, "yellow"), (wave.name, 1, "ink")])
        elif isinstance(world, Campaign) and world.wave_in_sector == 1:
            title, sector = world.place_name, world.sector
            lines = [(title, 1.0, "ink"), (sector.name, 2.4, "cyan"), (sector.tip, 1.0, "yellow")]
            self._show(lines, SECTOR_STEPS)
        else:
            self._show([(f"WAVE {wave.number}", 2.4, "cyan"), (wave.name, 1, "ink")])

    def _show(self, lines: list[tuple[str, float, str]], steps: int = BANNER_STEPS) -> None:
        self._lines, self._tally = lines, None
        self._since, self._until = self.world.steps, self.world.steps + steps

    def draw(self, canvas: PixelCanvas, view: Viewport) -> None:
        def write(
            text: str, x: float, y: float, dots: float, colour: str, align: float = CENTRE
        ) -> None:
            style = Style(dots * view.unit * SIZE_A_DOT)
            canvas.text(text, view.point(x, y), style, colour, align, fit=(WIDTH - 8) * view.unit)

        if (boss := self.world.boss) and boss.alive:
            write(self.world.wave.name, WIDTH / 2, 6, 1, "ink")
            bar = view.box(46, 13, WIDTH - 92, 4)
            canvas.fill(bar, "button")
            canvas.fill(bar._replace(w=bar.w * boss.health * min(1, boss.age / 90)), "magenta")
            for third in bar.columns(3, gap=0)[1:]:
                canvas.fill(third._replace(w=view.unit), "space")
        if self.world.steps >= self._until:
            return
        # The campaign's fleets fly in meanwhile, so there it is written below their paths.
        top = 206 - 19 * len(self._lines) if isinstance(self.world, Campaign) else 128
        for index, (text, dots, colour) in enumerate(self._lines):
            write(text, WIDTH / 2, top + 19 * index, dots, colour)
        if self._tally:
            write(self._tally.title, WIDTH / 2, 72, 2.4, "green")
            shown = self._tally.lines[: (self.world.steps - self._since) // STEPS_A_LINE]
            for index, (label, *figures) in enumerate(shown):
                write(label, 76 - 20 * len(figures), 102 + 15 * index, 1, "steel", LEFT)
                for place, figure in enumerate(figures):
                    x = 224 - 20 * len(figures) + 40 * place
                    write(figure, x, 102 + 15 * index, 1, SHIP_COLOURS[place], RIGHT)
            grades = self._tally.grades
            is_due = self.world.steps - self._since > STEPS_A_LINE * (len(self._tally.lines) + 2)
            for place, grade in enumerate(grades if is_due else ()):
                middle = WIDTH / 2 + 70 * (place - (len(grades) - 1) / 2)
                write("Grade", middle - 20, 184, 1, "steel")
                write(grade, middle + 12, 184, 3.4, GRADE_COLOURS[grade])
