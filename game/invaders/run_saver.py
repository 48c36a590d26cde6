"""The saving of a campaign run while it is played."""

import secrets

from game.engine.storage.store import Store
from game.invaders.model.checkpoint import Checkpoint
from game.invaders.model.data import BOSS_EVERY
from game.invaders.saves import PROGRESS, Progress


class RunSaver:
    """The object that keeps one run's entry in the list of saved runs up to date."""

    def __init__(self, store: Store, game_id: str, start: Checkpoint) -> None:
        """Prepare to save the run `game_id`.

        `start` must be the checkpoint exactly as it was saved. The saver compares it with the file
        to detect changes made by another window.
        """
        self._store, self._id, self._start = store, game_id, start
        self._saved: Checkpoint | None = None
        # The id to save under if another window continues the same run.
        self._spare_id = secrets.token_hex(6)

    def choose_id(self, run: Checkpoint) -> str:
        """Return the id to save `run` under.

        After a game over the id is new, as the score is new.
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

        `old_row` is its previous entry.
        """
        if run.is_lost and not any(pilot.upgrades for pilot in run.pilots):
            # Keep an entry saved by an older version.
            return old_row is not None and old_row.is_lost
        return old_row is not None or not run.practice or self._has_won_a_wave(run)


def _is_unlocked(wave: int, progress: Progress) -> bool:
    """Return whether the player has unlocked the sector of `wave`. `--sector` does not unlock."""
    return (wave - 1) // BOSS_EVERY <= (progress.furthest_wave - 1) // BOSS_EVERY


def _drop_same_start(progress: Progress, run: Checkpoint) -> None:
    """If `run` is in wave 1, remove the other wave 1 runs with the same options.

    Those runs have made no progress, so nothing is lost.
    """

    def choices(of: Checkpoint) -> object:
        return of.wave, of.difficulty, of.day, of.practice, [pilot.ship for pilot in of.pilots]

    if run.wave == 1:
        progress.runs = {
            game: other for game, other in progress.runs.items() if choices(other) != choices(run)
        }
