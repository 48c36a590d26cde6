"""Sound. Without a sound device the game plays on in silence."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pygame

from game import content

BUFFER_SAMPLES = 512  # the default lags
CHANNELS = 12


@contextmanager
def _system_complaints_hidden() -> Iterator[None]:
    """With no sound card, ALSA writes a screenful straight to standard error."""
    if sys.platform != "linux" or sys.stderr is None:
        yield
        return
    usual = os.dup(2)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(usual, 2)
        os.close(usual)


class Audio:
    def __init__(self) -> None:
        self.volume = 1.0
        self._sounds: dict[str, pygame.mixer.Sound] = {}
        self._works = False

    def start(self) -> None:
        try:
            with _system_complaints_hidden():
                pygame.mixer.init(44_100, -16, 2, BUFFER_SAMPLES)
            pygame.mixer.set_num_channels(CHANNELS)
        except (pygame.error, NotImplementedError):
            return
        self._works = True

    def play(self, name: str) -> None:
        if not self._works or not self.volume:
            return
        if name not in self._sounds:
            self._sounds[name] = pygame.mixer.Sound(file=io.BytesIO(content.sound(name)))
        sound = self._sounds[name]
        if sound.get_num_channels() < 2:  # more copies at once would add up, and clip
            sound.set_volume(self.volume)
            sound.play()
