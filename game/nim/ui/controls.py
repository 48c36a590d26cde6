"""The controls for playing Nim: the player's moves, the computer's turns, and the game tree."""

from functools import partial
from random import Random

from game.engine.model.marks import LOOK, Kind, Mark
from game.engine.ui import actions
from game.engine.ui.actions import ARROWS, PRIMARY, Action, Commands, Device, Event, Phase, Pointer
from game.engine.ui.canvas import CENTRE, Canvas
from game.engine.ui.dialogs.menu import MenuItem
from game.engine.ui.geometry import Box
from game.engine.ui.theme import BODY, PANEL_GAP, Style
from game.engine.ui.widgets.card import draw_panel
from game.nim.model import prompts
from game.nim.model.attempt import TAKE, NimAttempt, choose_computer_move
from game.nim.model.pointing import mark_taken
from game.nim.model.tree import MOVES_AHEAD, GameDiagram, TreePosition, make_game_tree
from game.nim.saves import NO_TREE, TREE_PLACE
from game.nim.ui.view import NimView, draw_piles
from game.playback.model.tree import Node, NodePath
from game.playback.ui.tree import TreeWidget
from game.puzzle.model.attempt import Change
from game.puzzle.ui.controls import BoardControls, FreePlay, Host
from solvers.nim.rules import MAX_STICKS, Take

TREE = Action("TREE", "t")
SHOW_WINS = Action("SHOW_WINS", "c")
THINK_SECONDS = 0.7  # how long the computer waits before it shows which sticks it will take
SHOW_SECONDS = 0.6  # how long the computer shows its chosen sticks before it takes them
HOW = {
    Device.MOUSE: "Click a stick to take it, and those to its right.",
    Device.KEYBOARD: "Lift sticks with the arrows, and take them with Space.",
    Device.PAD: "Lift sticks with the D-pad, and take them with A.",
}


class NimControls(BoardControls[NimAttempt, NimView]):
    """The controls that turn clicks and keys into moves, and that play the computer's turns."""

    def __init__(self, host: Host[NimAttempt]) -> None:
        super().__init__(host, NimView(host.attempt.setup, host.attempt.position))
        self.rng, self._root = Random(), make_game_tree(self.attempt.setup)
        self.tree = TreeWidget(self._move_towards, self._draw_position)
        self.lifted: Take | None = None  # the move that is selected, but not yet made
        self.shows_wins = False
        self._waited = 0.0

    def show_position(self) -> None:
        super().show_position()
        self.lifted, self._waited = None, 0
        self.tree.diagram = None  # `_draw_tree` makes a new diagram when one is needed.

    def point_at(self, change: Change) -> Mark:
        return mark_taken(self.attempt.piles, Take(*change.moves[0]), LOOK, "")._replace(
            kind=Kind.SHAPE
        )

    def _lift(self, move: Take | None) -> None:
        self.lifted = move
        self.view.show(self.attempt.position, move)

    @property
    def _is_persons_turn(self) -> bool:
        return not self.attempt.finished and not self.attempt.computer_to_move

    def commands(self) -> Commands:
        if not self._is_persons_turn:
            return {}
        steer: Commands = {
            action: partial(self._change_selection, *way) for action, way in ARROWS.items()
        }
        take = (
            partial(self.play, TAKE, self.lifted)
            if self.lifted
            else partial(self._change_selection, 0, 0)
        )
        return steer | {actions.SELECT: take, actions.CONFIRM: take}

    def handle(self, event: Event) -> bool:
        if not isinstance(event, Pointer) or not self._is_persons_turn:
            return False
        move, most = self.view.take_at(event.at), self.attempt.setup.rules.max_take or MAX_STICKS
        self._lift(move if move and move.sticks <= most else None)
        if move and event.phase is Phase.DOWN and event.button == PRIMARY:
            if self.lifted:
                self.play(TAKE, move)
            else:
                self.app.audio.play("wrong")
                self.app.notify(
                    f"That would take {move.sticks}, but the limit is {most}. Click further right."
                )
        return move is not None

    def _change_selection(self, dx: int, dy: int) -> None:
        """Change the selected move: `dx` changes the number of sticks, and `dy` the pile."""
        piles, rules = self.attempt.piles, self.attempt.setup.rules
        filled = [index for index, pile in enumerate(piles) if pile]
        if self.lifted is None:
            self._lift(Take(filled[0], 1))
            return
        pile = filled[(filled.index(self.lifted.pile) + dy) % len(filled)]
        self._lift(
            Take(pile, min(max(self.lifted.sticks - dx, 1), rules.max_take_from(piles[pile])))
        )

    def _move_towards(self, node: Node[TreePosition]) -> None:
        """Make the first move towards a node of the tree, if that node can still be reached."""
        line, wanted = self.attempt.position, node.value.line
        if self._is_persons_turn and wanted[: len(line)] == line and wanted != line:
            self.play(TAKE, wanted[len(line)])

    def _draw_position(self, canvas: Canvas, box: Box, path: NodePath[TreePosition]) -> None:
        draw_piles(canvas, box, self.attempt.setup, path[-1].value.line)

    @property
    def shows_tree(self) -> bool:
        """Whether the game tree is shown. By default, it is shown only when there is one pile."""
        chosen = self.app.settings[TREE_PLACE]
        wanted = chosen != NO_TREE if chosen else len(self.attempt.piles) == 1
        return self.host.free is not None and wanted

    def list_menu_items(self, free: FreePlay[NimAttempt]) -> list[MenuItem]:
        place = partial(self.app.change_setting, TREE_PLACE)

        def toggle_wins() -> None:
            self.shows_wins = not self.shows_wins
            if self.shows_wins:
                place("Beside")
                free.count_help()
            self.show_position()

        ask = partial(free.confirm_then, "The tree will show the answer.", SHOW_WINS, toggle_wins)
        wins = MenuItem(free.add_price("Show the wins"), SHOW_WINS, ask)
        return [
            MenuItem(
                "The game tree", TREE, partial(place, NO_TREE if self.shows_tree else "Beside")
            ),
            MenuItem("Hide the wins", SHOW_WINS, toggle_wins) if self.shows_wins else wins,
        ]

    @property
    def moving(self) -> bool:
        is_painting = self.shows_tree and self.tree.moving
        return super().moving or is_painting or (self.is_live and self.attempt.computer_to_move)

    def update(self, seconds: float) -> None:
        """Advance the animations. On the computer's turn, wait, lift sticks, and then take them."""
        super().update(seconds)
        attempt = self.attempt
        if not (self.is_live and attempt.computer_to_move):
            return
        self._waited += seconds
        if self.lifted is None and self._waited > THINK_SECONDS:
            # After an undo, repeat the same move as before, so that the later moves can be redone.
            setup = attempt.setup
            self._lift(
                attempt.move_to_redo
                or choose_computer_move(attempt.piles, setup.rules, setup.opponent, self.rng)
            )
        elif self.lifted and self._waited > THINK_SECONDS + SHOW_SECONDS:
            self.play(TAKE, self.lifted)

    def draw_board(self, canvas: Canvas, box: Box) -> None:
        if self.shows_tree:
            box = self._draw_tree(canvas, box)
        canvas.draw_panel(box)
        room = box.inset(22, 16)
        if self.shows_tree and room.h < 340:  # In a low panel, put the text beside the sticks.
            words, room = room.cut_left(210)
            title, foot = Box.around(words.centre, words.w, 110).cut_top(44, gap=4)
        else:
            title, room = room.cut_top(56 if box.h > 400 else 36, gap=0)
            foot, room = room.cut_bottom(26, gap=4)
        if self.is_live and not self.attempt.finished:
            turn = prompts.describe_turn(self.attempt)
            canvas.draw_text(turn, title.centre, Style(28, "Semibold"), "ink", CENTRE, title.w)
        how = HOW[self.app.input.device]
        for line in canvas.wrap(how, foot.w) if self.is_live and self._is_persons_turn else ():
            row, foot = foot.cut_top(BODY.line_height, gap=0)
            canvas.draw_text(line, row.centre, BODY, "dim", CENTRE)
        self.view.draw(canvas, room)

    def _draw_tree(self, canvas: Canvas, box: Box) -> Box:
        """Draw the game tree at the bottom of `box`, and return the space left for the sticks."""
        attempt = self.attempt
        place, box = box.cut_bottom(box.h * (0.64 if len(attempt.piles) == 1 else 0.5), PANEL_GAP)
        diagram = self.tree.diagram
        if not isinstance(diagram, GameDiagram):
            diagram = GameDiagram(
                attempt.setup, self._root, attempt.position, shows_wins=self.shows_wins
            )
            self.tree.diagram = diagram
        kicker = "The game tree" if diagram.moves_shown > MOVES_AHEAD else "The next two moves"
        assert self.host.free
        offer = self.host.free.add_price("C shows the wins")
        aside = "a tick marks a winning move" if self.shows_wins else offer
        room = draw_panel(canvas, place, kicker, f"each node shows the sticks left · {aside}")
        self.tree.show_in(canvas, self.host.scene.form, room)
        return box
