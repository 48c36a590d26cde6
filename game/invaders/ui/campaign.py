"""The screen on which the campaign is played."""

from collections.abc import Callable
from functools import partial
from random import Random

from game.engine.storage.settings import REDUCED_MOTION
from game.engine.ui.app import App
from game.engine.ui.scene import Scene
from game.invaders.content import FOLDER
from game.invaders.guard import CustomInvaderError, Guard
from game.invaders.model import events
from game.invaders.model.campaign import Campaign
from game.invaders.model.checkpoint import Checkpoint
from game.invaders.model.ship import Upgrade
from game.invaders.run_saver import RunSaver
from game.invaders.ui.dialogs import CustomErrorDialog
from game.invaders.ui.ending import EndingScene
from game.invaders.ui.hooks import GameHooks
from game.invaders.ui.play import PlayScene
from game.invaders.ui.upgrade_dialog import UpgradeDialog


class CampaignScene(PlayScene[Campaign]):
    """The play screen of the campaign, which adds music, upgrades, the ending and saving."""

    def __init__(
        self,
        app: App,
        hooks: GameHooks,
        world: Campaign,
        again: Callable[[], Scene],
        start: Checkpoint,
        game_id: str = "",
    ) -> None:
        super().__init__(app, hooks, world, again)
        if not hooks.custom:
            self.leaving_note = "If you leave, this wave starts again next time."
        self.game_id = game_id or self.game_id
        self._saver = RunSaver(app.store, self.game_id, start)

    @property
    def mode(self) -> str:
        run = self.world.checkpoint
        return "practice" if run.practice else f"daily-{run.day}" if run.day else "campaign"

    def music(self) -> tuple[str, str] | None:
        boss = self.world.boss
        if self.world.over or (boss and not boss.alive):
            return None
        if self.world.at_the_ending:
            return FOLDER, "title"
        return FOLDER, "boss" if boss else self.world.sector.key

    def play_sounds(self, happened: list[events.Event]) -> None:
        """Play each event's sound. Skip the invaders' marching sound, which spoils the music."""
        super().play_sounds([event for event in happened if not isinstance(event, events.Beat)])

    @property
    def _run(self) -> Checkpoint:
        """The state from which the game resumes if the player leaves now or presses Continue."""
        world = self.world
        return world.checkpoint.make_retry(world.difficulty) if world.over else world.checkpoint

    def _save(self) -> None:
        if not self.hooks.custom:
            self._saver.save(self._run)

    def on_close(self) -> None:
        super().on_close()
        self._save()

    def show_game_over(self, title: str) -> None:
        note = "Continue keeps your upgrades. Your score starts again at 0, in the practice table."
        self.show_results(title, {"Continue": self._continue, "Play again": self.play_again}, note)

    def _continue(self) -> None:
        game_id = self._saver.choose_id(self._run)
        self.app.scenes.replace(
            open_campaign(self.app, self.hooks, self._run, game_id, self._again)
        )

    def _show_victory(self) -> None:
        note = "Fly on to repeat the sectors, harder each time. Your score keeps growing."
        self.show_results(
            "Well flown", {"Play again": self.play_again, "Fly on": self._fly_on}, note
        )

    def _fly_on(self) -> None:
        self.field.banners = True
        self.run_guarded(self.world.fly_on)

    def _choose(self, line: type[Upgrade]) -> None:
        self.run_guarded(partial(self.world.choose, line))

    def update(self, seconds: float) -> None:
        self.field.freezes = not self.app.settings[REDUCED_MOTION]
        super().update(seconds)
        self._save()
        world, app = self.world, self.app
        if app.scenes.changing:
            return
        if world.offer:
            app.scenes.push(UpgradeDialog(app, world, self._choose, self.pause))
        elif world.at_the_ending:
            self.enter_score()
            app.scenes.push(EndingScene(app, world, self._show_victory))


def open_campaign(
    app: App,
    hooks: GameHooks,
    start: Checkpoint,
    game_id: str = "",
    again: Callable[[], Scene] | None = None,
) -> Scene:
    """Return the scene that plays the campaign from the state `start`.

    If a student's invader raises an error, return a dialog that shows the error instead.
    `again` makes the scene for "Play again". By default, that is a new game from wave 1.
    """

    def make_new_run() -> Scene:
        difficulty = hooks.design.difficulties[start.difficulty]
        first = Checkpoint.first(
            difficulty, make_seed(app), len(start.pilots), 1, start.pilots[0].ship
        )
        return open_campaign(app, hooks, first.make_daily(start.day) if start.day else first)

    world = Guard(hooks.custom).run(lambda: Campaign(hooks.design, start))
    if isinstance(world, CustomInvaderError):
        return CustomErrorDialog(app, world, lambda: None)
    return CampaignScene(app, hooks, world, again or make_new_run, start, game_id)


def make_seed(app: App) -> int:
    """Return a seed for a game's random numbers: `app.seed` if it is set, otherwise a new one."""
    return Random().getrandbits(32) if app.seed is None else app.seed
