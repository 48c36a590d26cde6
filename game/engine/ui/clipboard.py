"""The system clipboard. pygame and pygame-ce have different functions for it, and both work."""

import contextlib
import sys
from typing import Any

import pygame

scrap: Any = pygame.scrap
UNICODE_TEXT, PLAIN_TEXT = ("text/plain;charset=utf-8", pygame.SCRAP_TEXT)
UNAVAILABLE = "the clipboard is not available on this system"


class Clipboard:
    """Copies and pastes text. Both methods raise ValueError if the system has no clipboard."""

    def __init__(self) -> None:
        self._tried = False

    def paste(self) -> str:
        try:
            if hasattr(scrap, "get_text"):
                return str(scrap.get_text()).replace("\r\n", "\n")
            self._open()
            for kind in (UNICODE_TEXT, PLAIN_TEXT):
                if data := scrap.get(kind):
                    wide = sys.platform == "win32" and kind == UNICODE_TEXT
                    text = str(data.decode("utf-16-le" if wide else "utf-8", "replace"))
                    # On Windows, the data may have leftover bytes after the text's final "\0".
                    return text.partition("\0")[0].replace("\r\n", "\n")
        except (pygame.error, NotImplementedError) as error:
            raise ValueError(UNAVAILABLE) from error
        return ""

    def copy(self, text: str) -> None:
        try:
            if hasattr(scrap, "put_text"):
                scrap.put_text(text)
            else:
                self._open()
                if sys.platform == "win32":
                    scrap.put(UNICODE_TEXT, (text.replace("\n", "\r\n") + "\0").encode("utf-16-le"))
                else:
                    scrap.put(UNICODE_TEXT, text.encode())
        except (pygame.error, NotImplementedError) as error:
            raise ValueError(UNAVAILABLE) from error

    def _open(self) -> None:
        """Start pygame's clipboard module, but try only once.

        SDL, the library that pygame uses, starts its video system at each try. After 256 starts,
        the video stops working.
        """
        if not self._tried:
            self._tried = True
            with contextlib.suppress(pygame.error):
                scrap.init()
