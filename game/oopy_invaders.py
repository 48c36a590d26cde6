"""`OopyInvaders`, the class that the course asks for. It imports the game only when needed."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

if TYPE_CHECKING:
    from game.engine.ui.app import App
    from game.engine.ui.scene import Scene
    from game.invaders.model.invader import Invader
    from game.invaders.ui.title import TitleScene


class OopyInvaders:
    """One game of Invaders. The same seed and the same key presses always give the same game."""

    totalGamesPlayed: ClassVar[int] = 0

    def __init__(self, seed: int | None = None, invaders: "Sequence[type[Invader]]" = ()) -> None:
        """Create a game. `invaders` are your own subclasses of Invader, to add to the enemies."""
        from game.invaders.custom import check_kinds

        if seed is not None and (isinstance(seed, bool) or not isinstance(seed, int)):
            raise TypeError(f"seed must be a whole number or None, not {seed!r:.40}")
        self._custom = check_kinds(invaders)
        OopyInvaders.totalGamesPlayed += 1
        self._seed = seed
        self._final_score = 0

    def run(self) -> None:
        """Open the window, and return when the player closes or leaves it."""
        from game.engine.ui.launch import launch
        from game.invaders.ui.hooks import GameHooks
        from game.invaders.ui.title import TitleScene

        self._final_score = 0
        games_begun = 0

        def on_game() -> None:
            nonlocal games_begun
            games_begun += 1
            if games_begun > 1:  # `__init__` has already counted the first game
                OopyInvaders(self._seed)

        def on_score(score: int) -> None:
            self._final_score = score

        hooks = GameHooks(on_game, _make_classes_scene, on_score, self._custom)
        launch(lambda app: [TitleScene(app, hooks)], self._seed)

    def getFinalScore(self) -> int:
        """Return the score of the last game that `run` started, even if unfinished. 0 if none."""
        return self._final_score


def make_title(app: "App") -> "TitleScene":
    """Return the title screen of Invaders. Each game started there adds to `totalGamesPlayed`."""
    from game.invaders.ui.hooks import GameHooks
    from game.invaders.ui.title import TitleScene

    return TitleScene(app, GameHooks(lambda: OopyInvaders(app.seed), _make_classes_scene))


def _make_classes_scene(app: "App", custom: "Sequence[type[Invader]]") -> "Scene":
    from game.classes.ui.scene import ClassesScene

    return ClassesScene(app, custom)
