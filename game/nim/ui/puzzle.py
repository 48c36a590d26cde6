"""Nim, as the shared screens play it."""

from collections.abc import Callable
from functools import partial
from random import Random

from game.engine.model.marks import page
from game.engine.model.words import count
from game.engine.ui.actions import Action
from game.engine.ui.widgets.card import Card
from game.nim.content import all_levels, random_setup
from game.nim.model import prompts
from game.nim.model.advice import advise
from game.nim.model.attempt import NimGame, Opponent, Setup, rules_in_words
from game.nim.model.problem import NimProblem
from game.nim.saves import NIM_GAMES, RECORDS, STARS
from game.nim.ui.controls import NimControls
from game.nim.ui.new import NewGameDialog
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


class NimPuzzle(Puzzle[NimGame]):
    title, help = "Nim", "nim/nim"
    saves, stars = NIM_GAMES, STARS

    def levels(self) -> Levels[NimGame]:
        return all_levels()

    def first_attempt(self) -> NimGame:
        return NimGame(Setup())

    def view(self, game: NimGame) -> NimView:
        return NimView(game.setup, game.position)

    def controls(self, host: Host[NimGame]) -> NimControls:
        return NimControls(host)

    def can_hint(self, game: NimGame) -> bool:
        return not game.finished and not game.computer_to_move

    def hint(self, game: NimGame) -> Hint:
        return advise(game)

    def subject(self, game: NimGame, keep: Callable[..., None]) -> Subject[Take]:
        setup, line = game.setup, () if game.finished else game.position
        mover = setup.mover_after(line)
        problem = NimProblem(
            setup.piles_after(line), setup.rules, (setup.in_words[mover], setup.in_words[1 - mover])
        )
        return Subject(
            self.title,
            problem,
            lambda _: NimView(setup, line),
            keep if self.can_hint(game) else None,
        )

    def choose_new(self, like: NimGame | None, begin: Begin[NimGame]) -> None:
        self.app.scenes.push(NewGameDialog(self.app, like.setup if like else Setup(), begin))

    def action_after_finish(
        self, game: NimGame, begin: Begin[NimGame]
    ) -> tuple[str, Callable[[], object]]:
        if self.level_of(game):
            return "A random position", partial(_begin_at_random, begin)
        return "Play again", partial(begin, NimGame(game.setup))

    def record(self, game: NimGame) -> None:
        opponent, winner = game.setup.opponent, game.winner
        self.app.store.change(RECORDS, lambda records: records.enter_game(opponent, winner))

    def status(self, game: NimGame) -> Status:
        opponent, left = game.setup.opponent, f"{count(sum(game.piles), 'stick')} left"
        won, lost = self.app.store.load(RECORDS).against(opponent)
        if opponent is Opponent.PERSON:
            return Status("Two people", left, f"Player 1 has won {won}, and Player 2 {lost}.")
        return Status(
            f"Against {opponent}",
            left,
            f"You have won {won} of {won + lost}." if won + lost else "",
        )

    def card(self, game: NimGame, level: Level[NimGame] | None) -> Card:
        if game.finished:
            return Card(
                "Game over", "green" if game.is_won else "red", page(*prompts.game_over(game))
            )
        take, last = rules_in_words(game.setup.rules)
        if game.computer_to_move:
            return Card("Wait", "dim", page("The computer is choosing.", prompts.last_move(game)))
        said = page(
            f"{take.capitalize()}. {last.capitalize()}.",
            prompts.last_move(game),
            level.tip if level else "",
        )
        return Card("Your move", "cyan", said)

    def progress(self) -> str:
        games = self.app.store.reload(RECORDS).games
        tallies = [tally for opponent, tally in games.items() if opponent != Opponent.PERSON]
        played = sum(map(sum, tallies))
        return f"Won {sum(won for won, _ in tallies)} of {played}" if played else ""

    def tiles(self, begin: Begin[NimGame]) -> list[Tile]:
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


def _begin_at_random(begin: Begin[NimGame]) -> None:
    begin(NimGame(random_setup(Random())))
