"""Sound. Without a sound device the game plays on in silence."""

import io

import pygame

from game.engine import content
from game.engine.ui.quiet import system_complaints_hidden

BUFFER_SAMPLES = 512  # the default lags
CHANNELS = 32  # a sound that finds none free is dropped, and it could be a warning
FADE_IN_MS = 500


class Audio:
    def __init__(self) -> None:
        self.volume = 1.0
        self._sounds: dict[tuple[str, str], pygame.mixer.Sound] = {}
        self._works = False
        self._music_volume = 1.0
        self._track: tuple[str, str] | None = None  # its folder and its name

    def start(self) -> bool:
        """Open the device, unless it is open already. Return whether there is one."""
        if self._works:
            return True
        try:
            with system_complaints_hidden():
                pygame.mixer.init(44_100, -16, 2, BUFFER_SAMPLES)
            pygame.mixer.set_num_channels(CHANNELS)
        except (pygame.error, NotImplementedError):
            return False
        self._works = True
        return True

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

    def stop_sounds(self) -> None:
        if self._works and pygame.mixer.get_init():
            pygame.mixer.stop()

    def set_music_volume(self, volume: float) -> None:
        self._music_volume = volume
        if self._works:
            pygame.mixer.music.set_volume(volume)

    def loop(self, track: tuple[str, str] | None) -> None:
        """Keep this track playing, or none."""
        track = track if self._works and self._music_volume else None
        if track == self._track:
            return
        self._track = track
        pygame.mixer.music.stop()
        if track:
            pygame.mixer.music.load(io.BytesIO(content.music(*track)), "ogg")
            pygame.mixer.music.set_volume(self._music_volume)
            pygame.mixer.music.play(loops=-1, fade_ms=FADE_IN_MS)
