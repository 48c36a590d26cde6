"""Sound effects and music."""

import io

import pygame

from game.engine import content
from game.engine.ui.quiet import hide_system_errors

BUFFER_SAMPLES = 512  # a small buffer, because a larger one delays each sound
CHANNELS = 32  # a sound is not played if all channels are busy, so there are many
FADE_IN_MS = 500


class Audio:
    """The player of sounds and music. If there is no sound device, its methods do nothing."""

    def __init__(self) -> None:
        self.volume = 1.0
        self._sounds: dict[tuple[str, str], pygame.mixer.Sound] = {}
        self._has_device = False
        self._music_volume = 1.0
        self._track: tuple[str, str] | None = None  # the folder and name of the current music

    def start(self) -> bool:
        """Open the sound device, unless it is already open. Return whether there is a device."""
        if self._has_device:
            return True
        try:
            with hide_system_errors():
                pygame.mixer.init(44_100, -16, 2, BUFFER_SAMPLES)
            pygame.mixer.set_num_channels(CHANNELS)
        except (pygame.error, NotImplementedError):
            return False
        self._has_device = True
        return True

    def play(self, name: str, folder: str = "engine") -> None:
        if not self._has_device or not self.volume:
            return
        if (folder, name) not in self._sounds:
            file = io.BytesIO(content.sound(folder, name))
            self._sounds[folder, name] = pygame.mixer.Sound(file=file)
        sound = self._sounds[folder, name]
        if sound.get_num_channels() < 2:  # three copies of one sound would be too loud
            sound.set_volume(self.volume)
            sound.play()

    def stop_sounds(self) -> None:
        if self._has_device and pygame.mixer.get_init():
            pygame.mixer.stop()

    def set_music_volume(self, volume: float) -> None:
        self._music_volume = volume
        if self._has_device:
            pygame.mixer.music.set_volume(volume)

    def loop(self, track: tuple[str, str] | None) -> None:
        """Play a music track, given as (folder, name), in a loop. None stops the music.

        Nothing changes if that track is already playing.
        """
        track = track if self._has_device and self._music_volume else None
        if track == self._track:
            return
        self._track = track
        pygame.mixer.music.stop()
        if track:
            pygame.mixer.music.load(io.BytesIO(content.music(*track)), "ogg")
            pygame.mixer.music.set_volume(self._music_volume)
            pygame.mixer.music.play(loops=-1, fade_ms=FADE_IN_MS)
