"""Playing Nim, against the computer or a second person."""

from functools import partial
from random import Random

from game.engine.ui import actions
from game.engine.ui.actions import ARROWS, PRIMARY, Action, Commands, Event, Phase, Pointer
from game.engine.ui.app import App
from game.engine.ui.widgets.buttons import Button, Choice
from game.engine.ui.widgets.card import Card
from game.engine.ui.widgets.widget import Widget
from game.nim.content import all_levels
from game.nim.model import prompts
from game.nim.model.advice import NimAdvice, advise
from game.nim.model.game import TAKE, NimGame, Opponent, Setup, computer_move
from game.nim.model.problem import NimProblem
from game.nim.saves import NIM_GAMES, RECORDS, STARS, TREE_PLACE, TreePlace
from game.nim.ui.binary import draw_table, table_height
from game.nim.ui.levels import NimLevels
from game.nim.ui.new import NewGameDialog
from game.nim.ui.view import NimView
from game.playback.ui.search_scene import Subject
from game.puzzle.model.attempt import KEEP
from game.puzzle.shelf import Shelf
from game.puzzle.ui.levels_dialog import PATH
from game.puzzle.ui.puzzle_scene import HINT, NEW, PuzzleScene, Status
from solvers.nim.rules import MAX_STICKS, Take, after

VERDICTS = Action("VERDICTS", "c")
TREE_KEYS = Action("TREE_KEYS", "t")
THINK_SECONDS, SHOW_SECONDS = 0.7, 0.6  # the computer lifts its sticks, and then takes them


class NimScene(PuzzleScene[NimGame, NimView]):
    title = "Nim"
    help = "nim/nim"

    def __init__(self, app: App) -> None:
        shelf = Shelf(app.store, NIM_GAMES)
        game = shelf.open_latest(lambda: NimGame(Setup()))
        super().__init__(
            app,
            shelf,
            game,
            lambda game: NimView(game.setup, game.position, app.settings[TREE_PLACE]),
        )
        self.challenges = NimLevels(self, all_levels(), STARS)
        self.rng = Random()
        self.advice: NimAdvice | None = None
        self.lifted: Take | None = None
        self.show_verdicts = False
        self._waited = 0.0

    def show_position(self) -> None:
        super().show_position()
        self.advice, self.lifted, self._waited = None, None, 0
        self.view.tree.show_verdicts = self.show_verdicts

    def switch_to(self, attempt: NimGame) -> None:
        self.show_verdicts = False
        super().switch_to(attempt)

    def _place_tree(self, place: TreePlace) -> None:
        self.app.change_setting(TREE_PLACE, place)
        self.view = self._make_view(self.game)
        self.show_position()

    def _lift(self, move: Take | None) -> None:
        self.lifted = move
        self.view.show(self.game.position, move)

    @property
    def _persons_turn(self) -> bool:
        return not self.game.finished and not self.game.computer_to_move

    def commands(self) -> Commands:
        tree, my_turn = self.view.tree, self._persons_turn
        if tree.cursor is not None:
            steer: Commands = {action: partial(tree.walk, *way) for action, way in ARROWS.items()}
            choose = partial(tree.toggle, tree.cursor)
            steer |= {actions.SELECT: choose, actions.CONFIRM: choose}
        else:
            steer = {
                action: partial(self._steer, *way) if my_turn else None
                for action, way in ARROWS.items()
            }
            steer |= dict.fromkeys(
                (actions.SELECT, actions.CONFIRM), self._take_lifted if my_turn else None
            )
        if self.game.finished and self.game.person_won and self.challenges.level:
            steer[actions.CONFIRM] = self.challenges.go_on
        return {
            **super().commands(),
            **steer,
            PATH: self.challenges.choose,
            NEW: self._choose_new,
            HINT: self._hint if my_turn else None,
            VERDICTS: self._toggle_verdicts,
            TREE_KEYS: partial(
                setattr, tree, "cursor", self.game.position if tree.cursor is None else None
            ),
        }

    def handle(self, event: Event) -> bool:
        if super().handle(event):
            return True
        if not isinstance(event, Pointer) or not self._persons_turn:
            return False
        move = self.view.table.take_at(event.at)
        most = self.game.setup.rules.max_take or MAX_STICKS
        allowed = move if move and move.sticks <= most else None
        self._lift(allowed or (self.advice.move if self.advice else None))
        if move and event.phase is Phase.DOWN and event.button == PRIMARY:
            if allowed:
                self.play(TAKE, move)
            else:
                self.app.audio.play("wrong")
                self.app.notify(
                    f"That would take {move.sticks}, but the most is {most}. Click further right."
                )
        return move is not None

    def _steer(self, dx: int, dy: int) -> None:
        piles, rules = self.game.piles, self.game.setup.rules
        filled = [index for index, pile in enumerate(piles) if pile]
        if self.lifted is None:
            self._lift(Take(filled[0], 1))
            return
        pile = filled[(filled.index(self.lifted.pile) + dy) % len(filled)]
        self._lift(Take(pile, min(max(self.lifted.sticks - dx, 1), rules.most_from(piles[pile]))))

    def _take_lifted(self) -> None:
        if self.lifted:
            self.play(TAKE, self.lifted)
        else:
            self._steer(0, 0)

    def _toggle_verdicts(self) -> None:
        self.view.tree.show_verdicts = self.show_verdicts = not self.show_verdicts
        if self.show_verdicts:
            self.count_help()

    def _choose_new(self) -> None:
        self.app.scenes.push(NewGameDialog(self.app, self.game.setup, self.begin))

    def _hint(self) -> None:
        if self.advice:
            self.play(TAKE, self.advice.move)
            return
        self.advice = advise(self.game.piles, self.game.setup.rules)
        self.count_help()
        self.app.audio.play("hint")
        self._lift(self.advice.move)

    def subject(self) -> Subject[Take]:
        game, setup = self.game, self.game.setup
        line = () if game.finished else game.position
        mover = setup.mover_after(line)
        players = setup.in_words[mover], setup.in_words[1 - mover]
        keep = partial(self.play, KEEP) if self._persons_turn else None
        return Subject(
            self.title,
            NimProblem(setup.piles_after(line), setup.rules, players),
            lambda _: NimView(setup, line),
            keep,
        )

    def record_result(self) -> None:
        opponent, winner = self.game.setup.opponent, self.game.winner
        self.app.store.change(RECORDS, lambda records: records.enter_game(opponent, winner))

    def celebrate(self) -> None:
        if self.game.person_won:
            self.challenges.record_win()
            super().celebrate()
        else:
            self.app.audio.play("wrong")

    @property
    def moving(self) -> bool:
        return super().moving or self.challenges.moving

    def update(self, seconds: float) -> None:
        if self.game.computer_to_move:
            self._let_the_computer_play(seconds)
        self.challenges.update(seconds)
        super().update(seconds)

    def _let_the_computer_play(self, seconds: float) -> None:
        game = self.game
        self._waited += seconds
        # After an undo the computer repeats itself, so that what follows can still be redone.
        repeat = game.move_to_redo
        if self.lifted is None and self._waited > THINK_SECONDS:
            self._lift(
                repeat or computer_move(game.piles, game.setup.rules, game.setup.opponent, self.rng)
            )
        elif self.lifted and self._waited > THINK_SECONDS + SHOW_SECONDS:
            if repeat:
                self.redo()
            else:
                self.play(TAKE, self.lifted)
        self.app.redraw()

    def card(self) -> Card:
        game, level = self.game, self.challenges.level
        if game.finished and game.person_won and level:
            return self.challenges.card()
        if game.finished:
            again = Button("Play again", lambda: self.begin(NimGame(game.setup)), tone="place")
            tone = "place" if game.person_won else "undo"
            return Card("Game over", tone, prompts.game_over(game), (again,))
        turn = prompts.whose_turn(game)
        if game.computer_to_move:
            return Card(turn, "magenta", prompts.for_the_computer(game, self.lifted))
        if self.advice:
            return self._hint_card(self.advice)
        remark = prompts.for_a_person(game, self.lifted, level.puzzle.tip if level else prompts.HOW)
        hint = self.button("Hint", HINT, "yellow")
        return Card(f"{level.name} · {turn}" if level else turn, "cyan", remark, (hint,))

    def _hint_card(self, advice: NimAdvice) -> Card:
        card = Card("Hint", "yellow", advice.remark, (self.button("Play it", HINT, "yellow"),))
        if not advice.table:
            return card
        piles = self.game.piles
        left = self.game.setup.rules.remainders(after(piles, advice.move))
        return card._replace(
            inset_height=table_height(piles),
            draw_inset=lambda canvas, box: draw_table(canvas, box, piles, advice.table, left),
        )

    def status(self) -> Status:
        opponent = self.game.setup.opponent
        won, lost = self.app.store.load(RECORDS).against(opponent)
        if opponent is Opponent.PERSON:
            words = f"{won} : {lost}", "Player 1 against Player 2"
        else:
            words = f"Won {won} of {won + lost}", f"against {opponent.title()}"
        return Status(*words, won / max(1, won + lost))

    def button_rows(self) -> list[list[Widget]]:
        verdicts = self.button("Hide wins" if self.show_verdicts else "Show wins", VERDICTS)
        keys = "Keys to tree" if self.view.tree.cursor is None else "Keys to sticks"
        places = Choice(
            "tree",
            {place: place.value for place in TreePlace},
            self.view.place or TreePlace.BELOW,
            self._place_tree,
        )
        undo, shelf = super().button_rows()
        rows: list[list[Widget]] = [[*undo, self.button("Path", PATH)], shelf, [places]]
        hint_needs_the_room = self.advice and self.advice.table and not self.buttons_apart
        if self.view.place is not TreePlace.HIDDEN and not hint_needs_the_room:
            rows.insert(0, [verdicts, self.button(keys, TREE_KEYS)])
        return rows
