"""What the Classes screen and its lesson share: five panels, and running on to a call."""

import math
from abc import abstractmethod
from collections import deque
from collections.abc import Collection, Sequence
from typing import ClassVar

from game.classes.model.calls import CaughtCall, calls_to_catch
from game.classes.model.class_code import read_code
from game.classes.model.class_tree import ClassTree, Kind
from game.classes.model.inspection import Inspection
from game.classes.ui.live import LivePicture
from game.classes.ui.tree_panel import TreePanel
from game.engine.model.entity import STEPS_PER_SECOND, Entity
from game.engine.model.piece import Piece
from game.engine.model.words import listing, printable
from game.engine.storage.settings import REDUCED_MOTION
from game.engine.ui.actions import Event, Wheel
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.scene import Scene
from game.engine.ui.theme import PADDING, PANEL_GAP
from game.engine.ui.widgets.card import Card, draw_panel
from game.engine.ui.widgets.scroll import WHEEL_ROWS
from game.invaders.custom import design_with
from game.invaders.model.data import STEP_SECONDS
from game.invaders.model.invader import Invader
from game.invaders.model.near_misses import custom_classes_of
from game.playback.model.lookup import LitLookup, LookupTable
from game.playback.ui.code import draw_code
from game.playback.ui.lookup_table import LookupPanel

TREE_SHARE, LIVE_SHARE = 0.18, 0.4  # of the width; of what the tree leaves
WIDEST_TREE = 300
FIRST_SPEED, SPEED_GAIN, TOP_SPEED = 2, 8, 20  # as it runs on; the gain is for each second
STEPS_AFTER_A_CALL = 9  # so that what the call has done can be seen
SWEEP_SECONDS, FLASH_SECONDS = 0.45, 0.9
NEAR_THE_CLASS = 8  # lines. A method that ends so soon is shown below the class's first line


class ClassPanelsScene(Scene):
    """One class is chosen. One of its names may be *picked*, by a call or by the player."""

    can_be_clicked: ClassVar[bool] = False
    card_height: ClassVar[float] = 256
    inspection: Inspection

    def __init__(self, app: App, custom: Sequence[type[Invader]] = ()) -> None:
        super().__init__(app)
        self.tree, self.live = ClassTree(custom), LivePicture(design_with(custom))
        self.tree_panel, self.table_panel = TreePanel(self.tree), LookupPanel()
        self.is_playing, self.has_every_name = not app.settings[REDUCED_MOTION], False
        self.waiting_for: Sequence[str] | None = None  # the methods at which it will stop
        self.name, self.column = "", 0  # the picked row, and the column whose code is shown
        self.call: CaughtCall | None = None  # that picked it
        self._later_calls: deque[CaughtCall] = deque()  # that came just after that one
        self._flash, self._lit_for, self._waited = "", math.inf, 0.0
        self._has_had_a_turn: Entity | None = None

    @abstractmethod
    def card(self) -> Card: ...

    def choose(self, kind: Kind, entity: Entity | None = None) -> None:
        self.tree.reveal(kind)
        self.live.show(kind, entity)
        self.inspection, self.table_panel = Inspection(kind), LookupPanel()
        self.waiting_for = None
        self._later_calls.clear()
        self._note_followed()
        self.pick("")

    def _note_followed(self) -> None:
        entity = self.live.followed
        self.inspection.entity = entity if type(entity) is self.inspection.kind else None

    def pick(self, name: str, column: int = 0) -> None:
        """Light a row. The code shown is that of the column, or else where the name is found."""
        if name != self.name or not name:
            self.name, self.call, self._lit_for = name, None, 0
        self.column, self._flash = column, ""

    # Playing

    @property
    def is_running_on(self) -> bool:
        return self.waiting_for is not None

    def run_to_call(self, *names: str) -> None:
        """Run on to a call of one of these methods, or of any of the usual ones."""
        self.pick("")
        self.is_playing, self._waited = False, 0
        if self._later_calls:
            self._stop_at(self._later_calls.popleft())
        else:
            entity = self.live.followed
            self.waiting_for = names or calls_to_catch(type(entity) if entity else self.live.kind)

    def describe_wait(self) -> str:
        labels = [f"{name}()" for name in self.waiting_for or ()]
        return f"It stops at the next {listing(labels, 'or')} of the ringed object."

    def _stop_at(self, call: CaughtCall) -> None:
        """A class that has no objects of its own gives way to that of the ringed object."""
        if type(call.entity) is not self.inspection.kind:
            self.choose(type(call.entity), call.entity)
        self.pick(call.name)
        self.waiting_for, self.call = None, call

    @property
    def moving(self) -> bool:
        is_live = self.is_playing and self.app.input.focused and not self.live.is_at_rest
        return is_live or self.is_running_on or self._lit_for < FLASH_SECONDS

    def update(self, seconds: float) -> None:
        self._lit_for += self.app.animation_seconds(seconds)
        if self.waiting_for is not None:
            self._run_on(seconds, self.waiting_for)
        elif self.is_playing and self.app.input.focused:
            self._later_calls.clear()
            self.live.replace_the_dead(round(seconds * STEPS_PER_SECOND))
            calls = self.live.advance(seconds)
            if calls and not self.name and self._lit_for >= FLASH_SECONDS:
                self._flash, self._lit_for = calls[0].name, 0
        self._note_followed()

    def _run_on(self, seconds: float, names: Sequence[str]) -> None:
        """It gets faster as it waits, so that no wait is long."""
        self._waited += seconds
        speed = min(TOP_SPEED, FIRST_SPEED + SPEED_GAIN * self._waited)
        for _ in range(math.ceil(speed * seconds * STEPS_PER_SECOND)):
            self.live.replace_the_dead(1)
            if "shoot" in names and self._has_had_a_turn is not self.live.followed:
                self.live.give_the_next_turn()
            if calls := self.live.advance(STEP_SECONDS, names):
                for _ in range(STEPS_AFTER_A_CALL if isinstance(calls[0].entity, Invader) else 1):
                    calls += self.live.advance(STEP_SECONDS, names)
                self._later_calls += calls
                self._has_had_a_turn = calls[0].entity
                self._stop_at(self._later_calls.popleft())
            if self.live.error:
                self.waiting_for = None
            if not (self.is_running_on and self.app.has_time()):
                break

    def handle(self, event: Event) -> bool:
        for panel in (self.tree_panel, self.table_panel):
            if isinstance(event, Wheel) and panel.box.contains(event.at):
                panel.rows.scroll(-round(event.notches * WHEEL_ROWS))
                return True
        return super().handle(event)

    # Drawing

    def table(self) -> LookupTable:
        return self.inspection.table(has_every_name=self.has_every_name, also=[self.name])

    def _lit(self) -> LitLookup | None:
        share = min(1, self._lit_for / SWEEP_SECONDS)
        if self.name:
            columns = self.inspection.columns_run(self.call) if self.call else ()
            return LitLookup(self.name, columns, share, self.column or None)
        is_flashing = self._flash and self._lit_for < FLASH_SECONDS and not self.has_every_name
        return LitLookup(self._flash, (), share) if is_flashing else None

    def draw_panels(self, canvas: Canvas, room: Box) -> None:
        tree, room = room.cut_left(min(WIDEST_TREE, room.w * TREE_SHARE + 20), PANEL_GAP)
        middle, right = room.cut_left(room.w * LIVE_SHARE, PANEL_GAP)
        card, live = middle.cut_bottom(max(self.card_height, room.h * 0.33), PANEL_GAP)
        self.tree_panel.draw(canvas, tree, self.inspection.kind, can_be_clicked=self.can_be_clicked)
        is_a_piece = issubclass(self.inspection.kind, Piece)
        aside = "click any object" if self.can_be_clicked else ""
        picture = draw_panel(canvas, live, "At rest" if is_a_piece else "Live", aside)
        self.live.draw(canvas, picture.inset(-PADDING / 2, 0), can_be_clicked=self.can_be_clicked)
        self.card().draw(canvas, self.form, card)
        self.draw_table_and_code(canvas, right, card.h)

    def draw_table_and_code(self, canvas: Canvas, room: Box, code_height: float) -> None:
        code, table = room.cut_bottom(code_height, PANEL_GAP)
        self.table_panel.draw(canvas, table, self.table(), self._lit())
        self.draw_code(canvas, code)

    def draw_code(self, canvas: Canvas, box: Box) -> None:
        inspection, name = self.inspection, self.name
        if (error := self.live.error) and self._draw_line_of(canvas, box, error.line_number):
            return
        if not name and inspection.near_misses:
            name = inspection.near_misses[0].written
        columns = [column for column in inspection.lookup(name).members if column]
        column = self.column if self.column in columns else next(iter(columns), 1)
        owner = inspection.classes[column - 1]
        self.draw_member(
            canvas, box, owner, name, self.call.lines.get(owner, ()) if self.call else ()
        )

    def _draw_line_of(self, canvas: Canvas, box: Box, line: int) -> bool:
        """Draw the student's class that has this line of an error, if it is one of these."""
        for owner in custom_classes_of(self.inspection.kind):
            source, spans = read_code(owner)
            if span := next((each for each in spans.values() if line in each), None):
                name = printable(owner.__name__)
                draw_code(canvas, box, source, (span.start, line), [line], (), [line], name)
                return True
        return False

    def draw_member(
        self, canvas: Canvas, box: Box, owner: type, name: str, ran: Collection[int]
    ) -> None:
        """Draw a class's code at one name. The lines that ran are lit, or else its first."""
        source, spans = read_code(owner)
        span = spans.get(name, range(source.first_line, source.first_line))
        first = source.first_line if span.stop - source.first_line <= NEAR_THE_CLASS else span.start
        lit = set(ran) & set(span) or span[:1]
        misses = [each.written for each in self.inspection.near_misses if each.kind is owner]
        flagged = [spans[each].start for each in misses if each in spans]
        lines = first, min(lit, default=first)
        draw_code(canvas, box, source, lines, lit, (), flagged, printable(owner.__name__))
