"""Keeps a run of the campaign in the list of saved runs, while it is played."""

import secrets

from game.engine.storage.store import Store
from game.invaders.model.checkpoint import Checkpoint
from game.invaders.model.data import BOSS_EVERY
from game.invaders.saves import PROGRESS, Progress


class RunSaver:
    """Replaces a run's row with each new checkpoint, and records how far the player has come."""

    def __init__(self, store: Store, game_id: str, start: Checkpoint) -> None:
        """`start` is as it was saved, so that a change by another window can be told from it."""
        self._store, self._id, self._start = store, game_id, start
        self._saved: Checkpoint | None = None
        self._spare_id = secrets.token_hex(6)  # in case another window plays on from the same run

    def id_of(self, run: Checkpoint) -> str:
        """A game over gives a run a new id, since its next score is a new one."""
        is_newly_lost = run.retries > (self._start.retries if run.wave == self._start.wave else 0)
        return f"{self._id[:12]}-{run.wave}-{run.retries}" if is_newly_lost else self._id

    def save(self, run: Checkpoint) -> None:
        if run == self._saved:
            return
        before, self._saved = self._saved or self._start, run

        def update(progress: Progress) -> None:
            if self._spare_id in progress.runs or progress.runs.get(self._id, before) != before:
                old_id = new_id = self._spare_id
            else:
                old_id, new_id = self._id, self.id_of(run)
            if self._deserves_a_row(run, progress.runs.pop(old_id, None)):
                _drop_same_start(progress, run)
                progress.keep(new_id, run)
            if self._has_won_a_wave(run) and _is_open(run.wave - 1, progress):
                progress.reach(run.wave)

        self._store.change(PROGRESS, update)

    def _has_won_a_wave(self, run: Checkpoint) -> bool:
        return run.wave > self._start.wave

    def _deserves_a_row(self, run: Checkpoint, old_row: Checkpoint | None) -> bool:
        if run.is_lost and not any(pilot.upgrades for pilot in run.pilots):
            return old_row is not None and old_row.is_lost  # an older version's row stays
        return old_row is not None or not run.practice or self._has_won_a_wave(run)


def _is_open(wave: int, progress: Progress) -> bool:
    """Whether the player has reached this wave's sector, and not only leapt there by --sector."""
    return (wave - 1) // BOSS_EVERY <= (progress.furthest_wave - 1) // BOSS_EVERY


def _drop_same_start(progress: Progress, run: Checkpoint) -> None:
    """A run in wave 1 replaces one with the same choices, since that one has earned nothing."""

    def choices(of: Checkpoint) -> object:
        return of.wave, of.difficulty, of.day, of.practice, [pilot.ship for pilot in of.pilots]

    if run.wave == 1:
        progress.runs = {
            game: other for game, other in progress.runs.items() if choices(other) != choices(run)
        }
