"""A full collection of garbage can take four frames, so it waits until the screen is at rest."""

import gc

REST_FRAMES = 60  # how many frames without movement count as a still screen
# A full collection is due after this many middle-generation collections. DUE is Python's default.
# At OVERDUE, Python collects even if the screen is moving.
DUE, OVERDUE = 10, 1000


class GarbageCollector:
    """Delays Python's full garbage collections until nothing on the screen is moving.

    A full collection can take four frames, which would make an animation stutter.
    """

    def __init__(self) -> None:
        young, middle, _ = gc.get_threshold()
        gc.set_threshold(young, middle, OVERDUE)
        self._still_frames = 0

    def after_frame(self, *, moving: bool) -> None:
        self._still_frames = 0 if moving else self._still_frames + 1
        if self._still_frames >= REST_FRAMES and gc.get_count()[2] >= DUE:
            gc.collect()
