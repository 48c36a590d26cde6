"""The picture on the Solve screen: the board, a text panel, and either the tree or the code."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, Self

from game.engine.model.marks import COUNTS, TROUBLE, WIN, Page, page
from game.engine.model.words import count
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box, Point
from game.engine.ui.theme import PANEL_GAP, SMALL
from game.engine.ui.widgets.buttons import Stepper
from game.engine.ui.widgets.card import Card, draw_panel
from game.engine.ui.widgets.form import Form
from game.engine.ui.widgets.widget import Widget
from game.playback.model.playback import Pace
from game.playback.model.recording import MAX_DEAD_ENDS
from game.playback.model.search_playback import SearchPlayback
from game.playback.model.search_tree import SearchDiagram
from game.playback.model.strategies import Comparison
from game.playback.ui.search_code import draw_search_code
from game.playback.ui.search_tree import SearchTreeWidget
from game.playback.ui.stage import Stage
from game.playback.ui.view import View

CARD_HEIGHT, LAST_CARD_HEIGHT = 172, 240
# Sizes of the panels on the right, when the board takes most of the window.
NARROW_SIDE, CODE_SIDE, SIDE_CARD_HEIGHT = 400, 500, 330
MOVES_PER_UNDO = 20  # the tree gets more space once 1 in this many moves has been undone
READABLE_SECONDS = 0.6  # a step that is shown for less time gets a general text, not its own
TREE_CAPTION = "Each dot is a move, below the one before it. Point at one."
CHOOSING = page("One moment…", "It is finding the simplest search that ends soon.")
FORWARDS = page("Forwards, one move after another.", "So far nothing has had to be taken back.")
SEARCHING = page("Try moves, and take back those that fail.", "Pause to read why a step is taken.")


class SearchStage(Stage):
    """Draws one search: the board, the text that explains the step, and the tree or the code."""

    playback: SearchPlayback[Any]

    def __init__(
        self, title: str, playback: SearchPlayback[Any], make_view: Callable[[], View]
    ) -> None:
        self.title, self.playback, self._make_view = title, playback, make_view
        self.view = make_view()
        self.tree = SearchTreeWidget(playback, self.view, playback.seek)
        self.shows_code = False
        self.comparison: Comparison | None = None
        self.is_chosen = True  # False while the default strategy is still being chosen
        self._has_branches = False

    def make_twin(self) -> Self:
        playback = SearchPlayback(self.playback.problem, self.playback.recording, Pace())
        twin = type(self)(self.title, playback, self._make_view)
        twin.shows_code, twin.comparison = self.shows_code, self.comparison
        return twin

    @property
    def ticks(self) -> Mapping[int, str]:
        recording = self.playback.recording
        are_few = recording.finished and len(recording.dead_ends) < MAX_DEAD_ENDS
        return {index: self._tone_at(index) for index in recording.dead_ends} if are_few else {}

    def _tone_at(self, dead_end: int) -> str:
        undo = self.playback.recording.step(dead_end + 1)
        return WIN if undo and self.playback.problem.worked(undo) else TROUBLE

    @property
    def moving(self) -> bool:
        if self.is_tree_alone:
            return self.tree.moving
        return self.view.moving or (self.draws_tree and self.tree.moving)

    @property
    def draws_tree(self) -> bool:
        return not (self.shows_code or self.view.fills_window)

    @property
    def behind(self) -> bool:
        return self.view.behind and not self.is_tree_alone

    def show(self, seconds: float) -> None:
        if not self.is_tree_alone:
            self.view.show_search(self.playback, seconds)

    def update(self, seconds: float) -> None:
        self.view.update(seconds)

    def turn_page(self, pages: int) -> None:
        playback, wanted = self.playback, self.playback.page + pages
        playback.step(0)
        playback.page = wanted % len(playback.explain_step())

    def page(self) -> Page:
        """Return the text to show now, with the drawings on the board that the text refers to."""
        playback, moment = self.playback, self.playback.moment
        if not self.is_chosen:
            return CHOOSING
        if playback.seconds_shown < READABLE_SECONDS or not self.is_up_to_date:
            if not moment.undone:
                return FORWARDS
            unnoticed = playback.explain_unnoticed_trouble()
            return unnoticed._replace(title=SEARCHING.title) if unnoticed else SEARCHING
        pages = playback.explain_step()
        if not playback.at_end:
            shown = pages[min(playback.page, len(pages) - 1)]
            unnoticed = playback.explain_unnoticed_trouble() if playback.is_going_forwards else None
            return (
                unnoticed._replace(title=shown.title) if unnoticed and unnoticed.unspoken else shown
            )
        comparison = self.comparison.words(moment.placed) if self.comparison else ""
        if not moment.placed:
            return pages[0].and_then(f"It saw that before any move was tried. {comparison}")
        summary, problem = f"It tried {count(moment.placed, 'move')}", playback.problem
        if moment.undone:
            summary += f", met {count(moment.dead_ends, problem.dead_end)},"
        summary += (
            f" and took back {moment.undone:,}." if moment.undone else ", and took none back."
        )
        return pages[0].and_then(f"{summary} {comparison}")

    def card(self, buttons: tuple[Widget, ...] = ()) -> Card:
        playback, shown, last = self.playback, self.page(), self.playback.step_shown
        if shown.title in (CHOOSING.title, FORWARDS.title, SEARCHING.title):
            return Card("Searching", "cyan", shown, () if playback.at_end else buttons)
        if playback.at_end:
            return Card(
                "Finished", "red" if playback.recording.answer is None else "green", shown, buttons
            )
        if any(mark.kind in COUNTS for mark in shown.unspoken):
            return Card("Choosing", "yellow", shown, buttons)
        if last is None:
            return Card("Start", "cyan", shown, buttons)
        if not playback.at_a_dead_end:
            return Card("Forwards" if last.placing else "Going back", "cyan", shown, buttons)
        total, pager = len(playback.explain_step()), None
        if total > 1:
            turns = partial(self.turn_page, -1), partial(self.turn_page, 1)
            pager = Stepper("cause", f"{playback.page % total + 1} of {total}", *turns)
        kicker = f"{playback.problem.dead_end} {playback.moment.dead_ends + 1:,}"
        return Card(kicker, self._tone_at(playback.index), shown, buttons, pager)

    def _lay_out(self, room: Box, *, has_buttons: bool) -> tuple[Box, Box, Box]:
        """Return the boxes of the board, the text panel and the tree.

        A tree with almost no branches gets less space.
        """
        latest = self.playback.recording.latest
        self._has_branches = self._has_branches or latest.undone * MOVES_PER_UNDO >= max(
            1, latest.placed
        )
        height = LAST_CARD_HEIGHT if self.playback.at_end or has_buttons else CARD_HEIGHT
        if room.h > room.w:
            share = 0.42 if self._has_branches or self.shows_code else 0.6
            board, rest = room.cut_top(min(room.w, room.h * share), PANEL_GAP)
            return board, *rest.cut_top(LAST_CARD_HEIGHT, PANEL_GAP)
        if not (self._has_branches or self.shows_code):
            side, board = room.cut_right(NARROW_SIDE, PANEL_GAP)
            return board, *side.cut_top(min(SIDE_CARD_HEIGHT, side.h * 0.6), PANEL_GAP)
        if self.view.needs_height or not self._has_branches:
            min_width = CODE_SIDE if self.shows_code else NARROW_SIDE
            side, board = room.cut_right(max(min_width, room.w - room.h - 40), PANEL_GAP)
            return board, *side.cut_top(height + 12, PANEL_GAP)
        left, tree = room.cut_left(max(470, min(room.w * 0.44, room.h * 1.1)), PANEL_GAP)
        words, board = left.cut_bottom(height, PANEL_GAP)
        return board, words, tree

    def draw(self, canvas: Canvas, form: Form, room: Box, buttons: tuple[Widget, ...] = ()) -> None:
        board, words, tree = self._lay_out(room, has_buttons=bool(buttons))
        canvas.draw_panel(board)
        self.view.marks = self.page().marks
        self.view.draw(canvas, board.inset(16))
        # Make the text panel last. Its text must change if the board could not be painted in time.
        self.card(buttons).draw(canvas, form, words)
        if self.shows_code:
            draw_search_code(canvas, tree, self.playback)
        else:
            self.draw_tree(canvas, form, tree)

    def tree_size(self) -> Point:
        return SearchDiagram(self.playback.problem, self.playback.recording).size_with_labels

    def draw_tree(self, canvas: Canvas, form: Form, room: Box) -> None:
        tally = self.playback.moment.tally
        kicker = "The whole search" if self.playback.recording.finished else "The search so far"
        self.tree.shares_zoom_keys = self.view.zoom_corner() is not None
        room = draw_panel(canvas, room, kicker, tally)
        if self._has_branches and form.is_live:
            caption, room = room.cut_top(20, gap=8)
            canvas.draw_text(TREE_CAPTION, caption.mid_left, SMALL, "dim", fit=caption.w)
        self.tree.show_search(canvas, form, room)
