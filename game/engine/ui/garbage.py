"""A full collection of garbage can take four frames, so it waits until the screen is at rest."""

import gc

REST_FRAMES = 60
DUE, OVERDUE = 10, 1000  # in collections of the middle generation. Python's own limit is DUE


class GarbageCollector:
    def __init__(self) -> None:
        young, middle, _ = gc.get_threshold()
        gc.set_threshold(young, middle, OVERDUE)
        self._still_frames = 0

    def after_frame(self, *, moving: bool) -> None:
        self._still_frames = 0 if moving else self._still_frames + 1
        if self._still_frames >= REST_FRAMES and gc.get_count()[2] >= DUE:
            gc.collect()
