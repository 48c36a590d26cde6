"""The class that connects Nim to the screens that all puzzles share."""

from collections.abc import Callable
from functools import partial
from random import Random

from game.engine.model.marks import page
from game.engine.model.words import count
from game.engine.ui.actions import Action
from game.engine.ui.widgets.card import Card
from game.nim.content import load_levels, make_random_setup
from game.nim.model import prompts
from game.nim.model.advice import make_hint
from game.nim.model.attempt import NimAttempt, Opponent, Setup, describe_rules
from game.nim.model.problem import NimProblem
from game.nim.saves import NIM_GAMES, RECORDS, STARS
from game.nim.ui.controls import NimControls
from game.nim.ui.new import SetupDialog
from game.nim.ui.view import NimView
from game.playback.ui.search_scene import Subject
from game.puzzle.model.hint import Hint
from game.puzzle.model.levels import Level, Levels
from game.puzzle.ui.board_scene import Status
from game.puzzle.ui.controls import Host
from game.puzzle.ui.puzzle import Begin, Puzzle, Tile
from solvers.nim.rules import Take

SEVEN = Action("SEVEN", "7")
RANDOM = Action("RANDOM", "r")


class NimPuzzle(Puzzle[NimAttempt]):
    """Nim's levels, hints, messages and results, for the screens that all puzzles share."""

    title, help = "Nim", "nim/nim"
    saves, stars = NIM_GAMES, STARS

    def levels(self) -> Levels[NimAttempt]:
        return load_levels()

    def first_attempt(self) -> NimAttempt:
        return NimAttempt(Setup())

    def view(self, attempt: NimAttempt) -> NimView:
        return NimView(attempt.setup, attempt.position)

    def controls(self, host: Host[NimAttempt]) -> NimControls:
        return NimControls(host)

    def can_hint(self, attempt: NimAttempt) -> bool:
        return not attempt.finished and not attempt.computer_to_move

    def hint(self, attempt: NimAttempt) -> Hint:
        return make_hint(attempt)

    def subject(self, attempt: NimAttempt, keep: Callable[..., None]) -> Subject[Take]:
        setup, line = attempt.setup, () if attempt.finished else attempt.position
        mover = setup.mover_after(line)
        problem = NimProblem(
            setup.piles_after(line),
            setup.rules,
            (setup.sentence_names[mover], setup.sentence_names[1 - mover]),
        )
        return Subject(
            self.title,
            problem,
            lambda _: NimView(setup, line),
            keep if self.can_hint(attempt) else None,
        )

    def choose_new(self, like: NimAttempt | None, begin: Begin[NimAttempt]) -> None:
        self.app.scenes.push(SetupDialog(self.app, like.setup if like else Setup(), begin))

    def action_after_finish(
        self, attempt: NimAttempt, begin: Begin[NimAttempt]
    ) -> tuple[str, Callable[[], object]]:
        if self.level_of(attempt):
            return "A random position", partial(_begin_at_random, begin)
        return "Play again", partial(begin, NimAttempt(attempt.setup))

    def record(self, attempt: NimAttempt) -> None:
        opponent, winner = attempt.setup.opponent, attempt.winner
        self.app.store.change(RECORDS, lambda records: records.enter_game(opponent, winner))

    def status(self, attempt: NimAttempt) -> Status:
        opponent, left = attempt.setup.opponent, f"{count(sum(attempt.piles), 'stick')} left"
        won, lost = self.app.store.load(RECORDS).load_results(opponent)
        if opponent is Opponent.PERSON:
            return Status("Two people", left, f"Player 1 has won {won}, and Player 2 {lost}.")
        record = f"You have won {won} of {won + lost}." if won + lost else ""
        return Status(f"Against {opponent}", left, record)

    def card(self, attempt: NimAttempt, level: Level[NimAttempt] | None) -> Card:
        if attempt.finished:
            return Card(
                "Game over",
                "green" if attempt.is_won else "red",
                page(*prompts.describe_result(attempt)),
            )
        take, last = describe_rules(attempt.setup.rules)
        if attempt.computer_to_move:
            return Card(
                "Wait",
                "dim",
                page("The computer is choosing.", prompts.describe_last_move(attempt)),
            )
        said = page(
            f"{take.capitalize()}. {last.capitalize()}.",
            prompts.describe_last_move(attempt),
            level.tip if level else "",
        )
        return Card("Your move", "cyan", said)

    def progress(self) -> str:
        games = self.app.store.reload(RECORDS).games
        tallies = [tally for opponent, tally in games.items() if opponent != Opponent.PERSON]
        played = sum(map(sum, tallies))
        return f"Won {sum(won for won, _ in tallies)} of {played}" if played else ""

    def list_tiles(self, begin: Begin[NimAttempt]) -> list[Tile]:
        return [
            Tile(
                "Seven sticks", "The course’s own game", SEVEN, lambda: begin(self.first_attempt())
            ),
            Tile(
                "A random position",
                "One that you can win",
                RANDOM,
                partial(_begin_at_random, begin),
            ),
        ]


def _begin_at_random(begin: Begin[NimAttempt]) -> None:
    begin(NimAttempt(make_random_setup(Random())))
