"""The saving of a run (one game of the campaign) while it is played."""

import secrets

from game.engine.storage.store import Store
from game.invaders.model.checkpoint import Checkpoint
from game.invaders.model.data import BOSS_EVERY
from game.invaders.saves import PROGRESS, Progress


class RunSaver:
    """An object that updates one run (one game of the campaign) in the list of saved runs."""

    def __init__(self, store: Store, game_id: str, start: Checkpoint) -> None:
        """Prepare to save the run `game_id`.

        `start` must be the run's state exactly as it was saved. The saver compares `start` with the
        save file, to detect changes made by another window.
        """
        self._store, self._id, self._start = store, game_id, start
        self._saved: Checkpoint | None = None
        # If another window continues the same saved game, this window saves with this id instead.
        self._spare_id = secrets.token_hex(6)

    def choose_id(self, run: Checkpoint) -> str:
        """Return the id with which to save `run`.

        After a game over, the id is a new one, because the score starts again from 0.
        """
        is_newly_lost = run.retries > (self._start.retries if run.wave == self._start.wave else 0)
        return f"{self._id[:12]}-{run.wave}-{run.retries}" if is_newly_lost else self._id

    def save(self, run: Checkpoint) -> None:
        """Replace the run's saved entry with `run`, and record the furthest wave reached."""
        if run == self._saved:
            return
        before, self._saved = self._saved or self._start, run

        def update(progress: Progress) -> None:
            if self._spare_id in progress.runs or progress.runs.get(self._id, before) != before:
                old_id = new_id = self._spare_id
            else:
                old_id, new_id = self._id, self.choose_id(run)
            if self._should_keep(run, progress.runs.pop(old_id, None)):
                _drop_same_start(progress, run)
                progress.keep(new_id, run)
            if self._has_won_a_wave(run) and _is_unlocked(run.wave - 1, progress):
                progress.reach(run.wave)

        self._store.change(PROGRESS, update)

    def _has_won_a_wave(self, run: Checkpoint) -> bool:
        return run.wave > self._start.wave

    def _should_keep(self, run: Checkpoint, old_row: Checkpoint | None) -> bool:
        """Return whether `run` belongs in the list of saved runs.

        `old_row` is the entry that the list had for this run, or None.
        """
        if run.is_lost and not any(pilot.upgrades for pilot in run.pilots):
            # A lost game with no upgrades is kept only if the list already had it as lost.
            return old_row is not None and old_row.is_lost
        return old_row is not None or not run.practice or self._has_won_a_wave(run)


def _is_unlocked(wave: int, progress: Progress) -> bool:
    """Return whether the player has reached the sector of `wave` without using `--sector`."""
    return (wave - 1) // BOSS_EVERY <= (progress.furthest_wave - 1) // BOSS_EVERY


def _drop_same_start(progress: Progress, run: Checkpoint) -> None:
    """If `run` is in wave 1, remove the other saved games that are in wave 1 with the same options.

    Those games have made no progress, so nothing is lost.
    """

    def choices(of: Checkpoint) -> object:
        return of.wave, of.difficulty, of.day, of.practice, [pilot.ship for pilot in of.pilots]

    if run.wave == 1:
        progress.runs = {
            game: other for game, other in progress.runs.items() if choices(other) != choices(run)
        }
