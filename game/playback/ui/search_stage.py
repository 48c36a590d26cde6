"""The picture of a search: the board, a card, the tree, and on request the code."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, Self

from game.engine.model.marks import TROUBLE, WIN, Page, page
from game.engine.model.words import count
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.theme import PANEL_GAP
from game.engine.ui.widgets.buttons import Stepper
from game.engine.ui.widgets.card import Card, draw_panel
from game.engine.ui.widgets.form import Form
from game.engine.ui.widgets.widget import Widget
from game.playback.model.playback import Pace
from game.playback.model.search_playback import SearchPlayback
from game.playback.model.search_tree import SearchBranches, Tried
from game.playback.model.source import Listing
from game.playback.model.tree import State
from game.playback.ui.code import draw_code, height_for
from game.playback.ui.stage import Stage
from game.playback.ui.tree import TreeWidget
from game.playback.ui.view import View

CARD_HEIGHT, LAST_CARD_HEIGHT = 172, 262
READABLE_SECONDS = 0.6  # a page that stays for less is not put on the card
FORWARDS = page("Forwards, one move after another.", "So far nothing has had to be taken back.")
SEARCHING = page("Try, go on, and take back what fails.", "Pause to read why a step is taken.")


class SearchStage(Stage):
    playback: SearchPlayback[Any]

    def __init__(
        self, title: str, playback: SearchPlayback[Any], make_view: Callable[[], View]
    ) -> None:
        self.title, self.playback, self._make_view = title, playback, make_view
        self.view = make_view()
        self.tree = TreeWidget(
            self._draw_move, lambda node: playback.seek(node.start), self.view.node_size
        )
        self.shows_code = False
        self.comparison = ""  # with the other strategy, once that is known

    def twin(self) -> Self:
        playback = SearchPlayback(self.playback.problem, self.playback.recording, Pace())
        twin = type(self)(self.title, playback, self._make_view)
        twin.shows_code, twin.comparison = self.shows_code, self.comparison
        return twin

    @property
    def ticks(self) -> Mapping[int, str]:
        recording = self.playback.recording
        is_short = recording.finished and recording.length < 500
        return {index: self._tone_at(index) for index in recording.dead_ends} if is_short else {}

    def _tone_at(self, dead_end: int) -> str:
        undo = self.playback.recording.step(dead_end + 1)
        return WIN if undo and self.playback.problem.worked(undo) else TROUBLE

    @property
    def moving(self) -> bool:
        return self.tree.moving or self.view.moving

    def show(self, seconds: float) -> None:
        self.view.show_search(self.playback, seconds)
        self.tree.show(SearchBranches(self.playback), glide=seconds > 0.1)

    def update(self, seconds: float) -> None:
        self.tree.update(seconds)
        self.view.update(seconds)

    def turn_page(self, pages: int) -> None:
        playback, wanted = self.playback, self.playback.page + pages
        playback.step(0)
        playback.page = wanted % len(playback.pages())

    def page(self) -> Page:
        playback, moment = self.playback, self.playback.moment
        if playback.seconds_shown < READABLE_SECONDS:
            return SEARCHING if moment.undone else FORWARDS
        pages = playback.pages()
        if not playback.at_end:
            return pages[min(playback.page, len(pages) - 1)]
        if not moment.placed:
            return pages[0].and_then(
                f"It worked that out before any move was tried. {self.comparison}"
            )
        story, problem = f"It tried {count(moment.placed, 'move')}", playback.problem
        if moment.undone:
            story += f", met {count(moment.dead_ends, problem.dead_end)},"
        story += f" and took back {moment.undone:,}." if moment.undone else ", and took none back."
        return pages[0].and_then(f"{story} {self.comparison}")

    def card(self, buttons: tuple[Widget, ...] = ()) -> Card:
        playback, said, last = self.playback, self.page(), self.playback.step_shown
        if playback.at_end:
            return Card(
                "Finished", "red" if playback.recording.answer is None else "green", said, buttons
            )
        if said in (FORWARDS, SEARCHING) or last is None:
            return Card("Searching" if last else "Start", "cyan", said, buttons)
        if not playback.at_a_dead_end:
            return Card("Forwards" if last.placing else "Going back", "cyan", said, buttons)
        total, pager = len(playback.pages()), None
        if total > 1:
            turns = partial(self.turn_page, -1), partial(self.turn_page, 1)
            pager = Stepper("cause", f"{playback.page % total + 1} of {total}", *turns)
        kicker = f"{playback.problem.dead_end} {playback.moment.dead_ends + 1:,}"
        return Card(kicker, self._tone_at(playback.index), said, buttons, pager)

    def _draw_move(self, canvas: Canvas, box: Box, node: Tried, state: State) -> None:
        earlier = self.playback.moment.standing[: node.depth - 1]
        self.view.draw_move(canvas, box, node.placement.move, earlier, state)

    def draw(self, canvas: Canvas, form: Form, room: Box, buttons: tuple[Widget, ...] = ()) -> None:
        if room.h > room.w:
            board, side = room.cut_top(min(room.w, room.h * 0.5), PANEL_GAP)
        else:
            side, board = room.cut_right(min(max(520, room.w * 0.485), 720), PANEL_GAP)
        card = self.card(buttons)
        if self.shows_code:
            board = self._draw_code(canvas, board)
        canvas.panel(board)
        self.view.marks = card.page.marks
        self.view.draw(canvas, board.inset(20))
        height = CARD_HEIGHT + 40 if buttons else CARD_HEIGHT
        if self.playback.at_end:
            height = LAST_CARD_HEIGHT if buttons else LAST_CARD_HEIGHT - 44
        words, tree = side.cut_top(height, PANEL_GAP)
        card.draw(canvas, form, words)
        moment = self.playback.moment
        tally = f"{moment.placed:,} tried · {moment.undone:,} taken back"
        form.show(
            canvas, self.tree, draw_panel(canvas, tree, "The search so far", tally), last=True
        )

    def _draw_code(self, canvas: Canvas, room: Box) -> Box:
        playback = self.playback
        if not (entry := playback.moment.last or playback.recording.entry(1)):
            return room
        listing = Listing.of(entry.code)
        box, room = room.cut_bottom(min(height_for(listing), room.h * 0.48), PANEL_GAP)
        draw_code(canvas, box, listing, entry.line if playback.step_shown else 0)
        return room
