"""The base class of the Classes screen and its lesson."""

import math
from abc import abstractmethod
from collections import deque
from collections.abc import Collection, Sequence
from typing import ClassVar

from game.classes.model.calls import CaughtCall, list_methods_to_catch
from game.classes.model.class_code import read_code
from game.classes.model.class_tree import ClassTree, Kind
from game.classes.model.inspection import Inspection
from game.classes.ui.live import LivePicture
from game.classes.ui.tree_panel import TreePanel
from game.engine.model.entity import STEPS_PER_SECOND, Entity
from game.engine.model.piece import Piece
from game.engine.model.words import join_words, make_printable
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

# The class tree takes about 18% of the width. The running game takes 40% of the rest.
TREE_SHARE, LIVE_SHARE = 0.18, 0.4
MAX_TREE_WIDTH = 300
# While the game runs to the next method call, it starts at 2 times its normal speed. That number
# grows by 8 each second, up to 20.
FIRST_SPEED, SPEED_GAIN, TOP_SPEED = 2, 8, 20
STEPS_AFTER_A_CALL = 9  # after an invader's method runs, play this many steps to show its effect
# An arrow crosses a row of the table of names in SWEEP_SECONDS. While the game plays, the row of a
# method that was just called is highlighted for FLASH_SECONDS.
SWEEP_SECONDS, FLASH_SECONDS = 0.45, 0.9
# If a method ends within this many lines of the `class` line, the code is shown from that line.
NEAR_THE_CLASS = 8


class ClassPanelsScene(Scene):
    """A screen with five panels: the class tree, a running game, text, a table of names, and code.

    The *chosen* class is the class that all the panels show. The *picked* name is the highlighted
    row of the table. The user can pick a name, and so can a method call in the game.
    """

    can_be_clicked: ClassVar[bool] = False
    card_height: ClassVar[float] = 256
    inspection: Inspection

    def __init__(self, app: App, custom: Sequence[type[Invader]] = ()) -> None:
        super().__init__(app)
        self.tree, self.live = ClassTree(custom), LivePicture(design_with(custom))
        self.tree_panel, self.table_panel = TreePanel(self.tree), LookupPanel()
        self.is_playing, self.show_all_names = not app.settings[REDUCED_MOTION], False
        # The game runs until one of these methods is called. None if it is not waiting for a call.
        self.waiting_for: Sequence[str] | None = None
        self.name, self.column = "", 0  # the highlighted table row; the column whose code is shown
        self.call: CaughtCall | None = None  # the method call that the highlighted row explains
        self._later_calls: deque[CaughtCall] = deque()  # calls that are recorded but not yet shown
        self._flashing_name, self._highlight_seconds, self._waited = "", math.inf, 0.0
        self._last_called: Entity | None = None

    @abstractmethod
    def make_card(self) -> Card: ...

    def choose(self, kind: Kind, entity: Entity | None = None) -> None:
        """Show a class in all the panels. `entity` is the object to circle, if one was clicked."""
        self.tree.reveal(kind)
        self.live.show(kind, entity)
        self.inspection, self.table_panel = Inspection(kind), LookupPanel()
        self.waiting_for = None
        self._later_calls.clear()
        self._update_entity()
        self.pick("")

    def _update_entity(self) -> None:
        """Show the circled object in the table of names, if its class is exactly the chosen one."""
        entity = self.live.followed
        self.inspection.entity = entity if type(entity) is self.inspection.kind else None

    def pick(self, name: str, column: int = 0) -> None:
        """Highlight the table row of `name`, or no row if `name` is "".

        The code panel shows the class in `column`. If `column` is 0, it shows the class in which
        Python finds `name`.
        """
        if name != self.name or not name:
            self.name, self.call, self._highlight_seconds = name, None, 0
        self.column, self._flashing_name = column, ""

    # Playing

    @property
    def is_fast_forwarding(self) -> bool:
        """Whether the game is running fast, to reach the next method call sooner."""
        return self.waiting_for is not None

    def run_to_call(self, *names: str) -> None:
        """Run the game until one of the named methods is called.

        If there are no `names`, use `list_methods_to_catch` for the class of the circled object.
        """
        self.pick("")
        self.is_playing, self._waited = False, 0
        if self._later_calls:
            self._stop_at(self._later_calls.popleft())
        else:
            entity = self.live.followed
            self.waiting_for = names or list_methods_to_catch(
                type(entity) if entity else self.live.kind
            )

    def describe_wait(self) -> str:
        labels = [f"{name}()" for name in self.waiting_for or ()]
        return f"It stops at the next {join_words(labels, 'or')} of the circled object."

    def _stop_at(self, call: CaughtCall) -> None:
        """Stop the game and show `call`. If its object is of a subclass, show that subclass."""
        if type(call.entity) is not self.inspection.kind:
            self.choose(type(call.entity), call.entity)
        self.pick(call.name)
        self.waiting_for, self.call = None, call

    @property
    def moving(self) -> bool:
        is_live = self.is_playing and self.app.input.focused and not self.live.is_stopped
        return is_live or self.is_fast_forwarding or self._highlight_seconds < FLASH_SECONDS

    def update(self, seconds: float) -> None:
        self._highlight_seconds += self.app.animation_seconds(seconds)
        if self.waiting_for is not None:
            self._fast_forward(seconds, self.waiting_for)
        elif self.is_playing and self.app.input.focused:
            self._later_calls.clear()
            self.live.replace_if_dead(round(seconds * STEPS_PER_SECOND))
            calls = self.live.advance(seconds)
            if calls and not self.name and self._highlight_seconds >= FLASH_SECONDS:
                self._flashing_name, self._highlight_seconds = calls[0].name, 0
        self._update_entity()

    def _fast_forward(self, seconds: float, names: Sequence[str]) -> None:
        """Run the game for one frame, and stop at a call of one of `names`.

        The game gets faster the longer it runs, so that the user never waits long.
        """
        self._waited += seconds
        speed = min(TOP_SPEED, FIRST_SPEED + SPEED_GAIN * self._waited)
        for _ in range(math.ceil(speed * seconds * STEPS_PER_SECOND)):
            self.live.replace_if_dead(1)
            if "shoot" in names and self._last_called is not self.live.followed:
                self.live.let_followed_fire()
            if calls := self.live.advance(STEP_SECONDS, names):
                for _ in range(STEPS_AFTER_A_CALL if isinstance(calls[0].entity, Invader) else 1):
                    calls += self.live.advance(STEP_SECONDS, names)
                self._later_calls += calls
                self._last_called = calls[0].entity
                self._stop_at(self._later_calls.popleft())
            if self.live.error:
                self.waiting_for = None
            if not (self.is_fast_forwarding and self.app.has_time()):
                break

    def handle(self, event: Event) -> bool:
        for panel in (self.tree_panel, self.table_panel):
            if isinstance(event, Wheel) and panel.box.contains(event.at):
                panel.rows.scroll(-round(event.notches * WHEEL_ROWS))
                return True
        return super().handle(event)

    # Drawing

    def make_table(self) -> LookupTable:
        return self.inspection.make_table(show_all_names=self.show_all_names, also=[self.name])

    def _choose_highlight(self) -> LitLookup | None:
        """Return the table row to highlight and the progress of its animation, or None."""
        share = min(1, self._highlight_seconds / SWEEP_SECONDS)
        if self.name:
            columns = self.inspection.find_columns_run(self.call) if self.call else ()
            return LitLookup(self.name, columns, share, self.column or None)
        is_flashing = (
            self._flashing_name
            and self._highlight_seconds < FLASH_SECONDS
            and not self.show_all_names
        )
        return LitLookup(self._flashing_name, (), share) if is_flashing else None

    def draw_panels(self, canvas: Canvas, room: Box) -> None:
        tree, room = room.cut_left(min(MAX_TREE_WIDTH, room.w * TREE_SHARE + 20), PANEL_GAP)
        middle, right = room.cut_left(room.w * LIVE_SHARE, PANEL_GAP)
        card, live = middle.cut_bottom(max(self.card_height, room.h * 0.33), PANEL_GAP)
        self.tree_panel.draw(canvas, tree, self.inspection.kind, can_be_clicked=self.can_be_clicked)
        is_a_piece = issubclass(self.inspection.kind, Piece)
        aside = "click any object" if self.can_be_clicked else ""
        picture = draw_panel(canvas, live, "At rest" if is_a_piece else "Live", aside)
        self.live.draw(canvas, picture.inset(-PADDING / 2, 0), can_be_clicked=self.can_be_clicked)
        self.make_card().draw(canvas, self.form, card)
        self.draw_table_and_code(canvas, right, card.h)

    def draw_table_and_code(self, canvas: Canvas, room: Box, code_height: float) -> None:
        code, table = room.cut_bottom(code_height, PANEL_GAP)
        self.table_panel.draw(canvas, table, self.make_table(), self._choose_highlight())
        self.draw_code(canvas, code)

    def draw_code(self, canvas: Canvas, box: Box) -> None:
        """Draw the code of the name that is highlighted in the table.

        If a student's class has raised an error, draw the line of that error instead.
        """
        inspection, name = self.inspection, self.name
        if (error := self.live.error) and self._draw_error_line(canvas, box, error.line_number):
            return
        if not name and inspection.near_misses:
            name = inspection.near_misses[0].written
        columns = [column for column in inspection.look_up(name).members if column]
        column = self.column if self.column in columns else next(iter(columns), 1)
        owner = inspection.classes[column - 1]
        self.draw_member(
            canvas, box, owner, name, self.call.lines.get(owner, ()) if self.call else ()
        )

    def _draw_error_line(self, canvas: Canvas, box: Box, line: int) -> bool:
        """Draw the student's class that contains the line of an error. Return whether one does."""
        for owner in custom_classes_of(self.inspection.kind):
            source, spans = read_code(owner)
            if span := next((each for each in spans.values() if line in each), None):
                name = make_printable(owner.__name__)
                draw_code(canvas, box, source, (span.start, line), [line], (), [line], name)
                return True
        return False

    def draw_member(
        self, canvas: Canvas, box: Box, owner: type, name: str, ran: Collection[int]
    ) -> None:
        """Draw the code of `name` in class `owner`.

        The lines in `ran` are highlighted. If the code has none of them, highlight its first line.
        """
        source, spans = read_code(owner)
        span = spans.get(name, range(source.first_line, source.first_line))
        first = source.first_line if span.stop - source.first_line <= NEAR_THE_CLASS else span.start
        highlighted = set(ran) & set(span) or span[:1]
        misses = [each.written for each in self.inspection.near_misses if each.kind is owner]
        flagged = [spans[each].start for each in misses if each in spans]
        lines = first, min(highlighted, default=first)
        draw_code(
            canvas, box, source, lines, highlighted, (), flagged, make_printable(owner.__name__)
        )
