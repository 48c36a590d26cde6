"""Drawing the stack of scenes in the window."""

import pygame

from game.engine.storage.settings import REDUCED_MOTION
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.scene import Scene
from game.engine.ui.scene_manager import SceneManager
from game.engine.ui.theme import Theme

FADE_SECONDS = 0.14


class Presenter:
    """Draws the top scene and the notices. It also dims the screen behind a dialog.

    When the scene changes, the old picture disappears gradually.
    """

    def __init__(self, app: App) -> None:
        self.app = app
        self.scenes: SceneManager[Scene] = app.scenes
        # True after the top scene is drawn. Until then, its widgets have no positions.
        self.laid_out = False
        self._size = (0, 0)
        self._theme: Theme | None = None
        self._backdrop: pygame.Surface | None = None
        self._old_picture: pygame.Surface | None = None
        self._fade = 0.0

    def invalidate(self) -> None:
        """Discard the cached picture of the screen behind a dialog, and ask for a redraw."""
        self._backdrop = None
        self.app.redraw()

    def begin_transition(self) -> None:
        """Start a gradual change from the current picture to the new top scene."""
        self.invalidate()
        self.app.toasts.drop_seen()
        if self.laid_out and not self.app.settings[REDUCED_MOTION]:
            self._old_picture, self._fade = self.app.window.surface.copy(), 1.0
        self.laid_out = False

    def present(self, seconds: float, moving: bool) -> None:
        """Draw one frame in the window, unless nothing has changed."""
        canvas = self.app.canvas()
        surface = canvas.surface
        if surface.get_size() != self._size or canvas.theme is not self._theme:
            self._size, self._theme, self._old_picture = surface.get_size(), canvas.theme, None
            self.invalidate()
        toasts_changed = self.app.toasts.update(seconds)
        if not (self.app.picture_due or moving or toasts_changed or self._old_picture):
            return
        self.app.picture_due, self.laid_out = False, True
        *below, top = self.scenes.stack
        if top.is_dialog:
            self._draw_backdrop(canvas, [scene for scene in below if not scene.is_dialog])
        self._draw(canvas, top)
        self._fade -= seconds / FADE_SECONDS
        if self._old_picture and self._fade > 0:
            self._old_picture.set_alpha(round(255 * self._fade))
            surface.blit(self._old_picture, (0, 0))
        else:
            self._old_picture = None
        self.app.toasts.draw(canvas)
        pygame.display.flip()

    def _draw(self, canvas: Canvas, scene: Scene) -> None:
        if not scene.is_dialog and not scene.fills_window:
            canvas.fill(canvas.box, "ground")
        scene.form.begin()
        scene.draw(canvas)

    def _draw_backdrop(self, canvas: Canvas, screens: list[Scene]) -> None:
        """Draw the dimmed screen that is behind a dialog. The picture is cached."""
        if self._backdrop is not None:
            canvas.surface.blit(self._backdrop, (0, 0))
            return
        canvas.fill(canvas.box, "ground")
        if screens:
            self._draw(canvas, screens[-1])
        shade = pygame.Surface(self._size, 0, canvas.surface)
        shade.fill(canvas.colour("space"))
        shade.set_alpha(150)
        canvas.surface.blit(shade, (0, 0))
        self._backdrop = canvas.surface.copy()
