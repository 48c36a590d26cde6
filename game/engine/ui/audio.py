"""Sound. Without a sound device the game plays on in silence."""

import io

import pygame

from game.engine import content
from game.engine.ui.quiet import system_complaints_hidden

BUFFER_SAMPLES = 512  # the default lags
CHANNELS = 12


class Audio:
    def __init__(self) -> None:
        self.volume = 1.0
        self._sounds: dict[tuple[str, str], pygame.mixer.Sound] = {}
        self._works = False

    def start(self) -> None:
        try:
            with system_complaints_hidden():
                pygame.mixer.init(44_100, -16, 2, BUFFER_SAMPLES)
            pygame.mixer.set_num_channels(CHANNELS)
        except (pygame.error, NotImplementedError):
            return
        self._works = True

    def play(self, name: str, folder: str = "engine") -> None:
        if not self._works or not self.volume:
            return
        if (folder, name) not in self._sounds:
            file = io.BytesIO(content.sound(folder, name))
            self._sounds[folder, name] = pygame.mixer.Sound(file=file)
        sound = self._sounds[folder, name]
        if sound.get_num_channels() < 2:  # more copies at once would add up, and clip
            sound.set_volume(self.volume)
            sound.play()
