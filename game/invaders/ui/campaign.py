"""A run of the campaign: it has music, upgrades and an ending, and is kept at every wave."""

import secrets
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
from game.invaders.saves import PROGRESS, Progress
from game.invaders.ui.dialogs import CustomErrorDialog
from game.invaders.ui.ending import EndingScene
from game.invaders.ui.hooks import GameHooks
from game.invaders.ui.play import PlayScene
from game.invaders.ui.upgrade_dialog import UpgradeDialog


class CampaignScene(PlayScene[Campaign]):
    def __init__(
        self,
        app: App,
        hooks: GameHooks,
        world: Campaign,
        again: Callable[[], Scene],
        game_id: str = "",
    ) -> None:
        super().__init__(app, hooks, world, again)
        self.game_id = game_id or self.game_id
        self._kept: Checkpoint | None = None
        self._start = world.checkpoint
        self._own_id = secrets.token_hex(6)  # in case another window plays on from the same run

    @property
    def mode(self) -> str:
        run = self.world.checkpoint
        return "practice" if run.practice else f"daily-{run.day}" if run.day else "campaign"

    @property
    def small_print(self) -> str:
        costs = "Continue keeps your upgrades. Your score starts again at 0, in the practice table."
        return costs if self.world.over else ""

    def music(self) -> tuple[str, str] | None:
        boss = self.world.boss
        if self.world.over or (boss and not boss.alive):
            return None
        return FOLDER, "boss" if boss else self.world.sector.key

    def hear(self, happened: list[events.Event]) -> None:
        """The fleet's heartbeat would fight the music."""
        super().hear([event for event in happened if not isinstance(event, events.Beat)])

    def game_over_choices(self) -> dict[str, Callable[[], object]]:
        ways = super().game_over_choices()
        return {**ways, "Continue": self._continue} if self.world.over else ways

    def _continue(self) -> None:
        start = self.world.checkpoint.continued(self.world.difficulty)
        self.app.scenes.replace(
            campaign_from(self.app, self.hooks, start, self._run_id, self._again)
        )

    @property
    def _run_id(self) -> str:
        """A run that is lost is kept under a new name, since its next score is a new one."""
        run = self.world.checkpoint
        return f"{self.game_id[:12]}-{run.wave}-{run.retries}" if self.world.over else self.game_id

    def _keep(self) -> None:
        world, old, new = self.world, self.game_id, self._run_id
        run = world.checkpoint.continued(world.difficulty) if world.over else world.checkpoint
        if run == self._kept or self.hooks.custom:
            return
        before, self._kept = self._kept or self._start, run

        def keep(progress: Progress) -> None:
            if self._own_id in progress.runs or progress.runs.get(old, before) != before:
                progress.keep(self._own_id, run)
            else:
                was_kept = progress.runs.pop(old, None) is not None
                if was_kept or run.wave > self._start.wave:  # else there is nothing to lose yet
                    progress.keep(new, run)
            if run.wave <= progress.furthest_wave + 1:  # a leap by --sector opens nothing
                progress.reach(run.wave)

        self.app.store.change(PROGRESS, keep)

    def _choose(self, line: type[Upgrade]) -> None:
        self.run_guarded(partial(self.world.choose, line))

    def update(self, seconds: float) -> None:
        self.field.freezes = not self.app.settings[REDUCED_MOTION]
        super().update(seconds)
        self._keep()
        world, app = self.world, self.app
        if app.scenes.changing:
            return
        if world.offer:
            app.scenes.push(UpgradeDialog(app, world, self._choose, self.pause))
        elif world.at_the_ending:
            self.enter_score()
            self.run_guarded(world.fly_on)  # so that the run is kept beyond the ending
            self._keep()
            app.scenes.push(EndingScene(app, world, partial(self.show_results, "Well flown")))


def campaign_from(
    app: App,
    hooks: GameHooks,
    start: Checkpoint,
    game_id: str = "",
    again: Callable[[], Scene] | None = None,
) -> Scene:
    def from_the_top() -> Scene:
        difficulty = hooks.design.difficulties[start.difficulty]
        first = Checkpoint.first(
            difficulty, new_seed(app), len(start.pilots), 1, start.pilots[0].ship
        )
        return campaign_from(app, hooks, first.as_the_run_of(start.day) if start.day else first)

    world = Guard(hooks.custom).run(lambda: Campaign(hooks.design, start))
    if isinstance(world, CustomInvaderError):
        return CustomErrorDialog(app, world, lambda: None)
    return CampaignScene(app, hooks, world, again or from_the_top, game_id)


def new_seed(app: App) -> int:
    return Random().getrandbits(32) if app.seed is None else app.seed
