"""Sound. Without a sound device the game plays on in silence."""

import io
from collections.abc import Callable

import pygame

from game.engine import content
from game.engine.ui.jobs import Jobs
from game.engine.ui.quiet import system_complaints_hidden

BUFFER_SAMPLES = 512  # the default lags
CHANNELS = 12
FADE_IN_MS = 500


class Audio:
    def __init__(self) -> None:
        self.volume = 1.0
        self._sounds: dict[tuple[str, str], pygame.mixer.Sound] = {}
        self._works = False
        self._music_volume = 1.0
        self._pieces: dict[tuple[str, str], bytes] = {}  # as WAV files
        self.piece: tuple[str, str] | None = None  # the folder and the name of what is wanted
        self._playing: tuple[str, str] | None = None
        self.jobs = Jobs()  # a piece is synthesised in slices, when it is first wanted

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

    def set_music_volume(self, volume: float) -> None:
        self._music_volume = volume
        if self._works:
            pygame.mixer.music.set_volume(volume)

    def update(self, has_time: Callable[[], bool]) -> None:
        """Loop the piece that is wanted, as soon as it has been made."""
        piece = self.piece if self._works and self._music_volume else None
        if piece != self._playing:
            pygame.mixer.music.stop()
            self._playing = None
            if piece in self._pieces:
                pygame.mixer.music.load(io.BytesIO(self._pieces[piece]))
                pygame.mixer.music.set_volume(self._music_volume)
                pygame.mixer.music.play(loops=-1, fade_ms=FADE_IN_MS)
                self._playing = piece
            elif piece and str(piece) not in self.jobs:
                self.jobs.start(str(piece), lambda: self._make(piece))
        self.jobs.work(has_time)

    def _make(self, piece: tuple[str, str]) -> None:
        import wave  # not needed to start

        from assets.sound.synthesiser import RATE, render

        folder, name = piece
        samples = render(content.asset_tables(folder, "music.toml")[name])
        file = io.BytesIO()
        with wave.open(file, "wb") as writer:
            writer.setparams((1, 2, RATE, 0, "NONE", ""))
            writer.writeframes(samples)
        self._pieces[piece] = file.getvalue()
