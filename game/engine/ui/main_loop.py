"""The main loop. In each frame, the top scene gets the events, is updated, and is drawn."""

import gc
import time

import pygame

from game.engine.storage.settings import FULL_SCREEN, MUTED, VISITED
from game.engine.ui import actions
from game.engine.ui.actions import Dropped, Event, Press
from game.engine.ui.app import App
from game.engine.ui.dialogs.help import HelpDialog
from game.engine.ui.jobs import start_budget
from game.engine.ui.presenter import Presenter
from game.engine.ui.scene import Scene
from game.engine.ui.scene_manager import SceneManager

# A longer frame, such as after the computer sleeps, is treated as this long.
MAX_FRAME_SECONDS = 0.25
EVENT_SECONDS = 0.05  # the maximum time for handling events in one frame
FRAME_SECONDS = 1 / 60
BUSY_SECONDS = 0.010  # the time in each frame for background work and drawing together
MIN_WORK, MAX_WORK = 0.002, 0.005  # the limits on background work in a frame, in seconds
REST_FRAMES = 60  # the screen is treated as still after this many frames without movement
# After DUE partial garbage collections (Python's default), a full one runs when the screen is
# still. After OVERDUE partial collections, Python runs a full one even if the screen is moving.
DUE, OVERDUE = 10, 1000


def work_seconds(drawing: float) -> float:
    """Return the seconds for background work in a frame that takes `drawing` seconds to draw.

    If drawing alone takes more than a frame, less work would not help, so return the maximum.
    """
    if drawing > FRAME_SECONDS:
        return MAX_WORK
    return min(MAX_WORK, max(MIN_WORK, BUSY_SECONDS - drawing))


class GarbageCollector:
    """Delays Python's full garbage collections until nothing on the screen is moving.

    A full collection can take four frames, which would be a visible pause in an animation.
    """

    def __init__(self) -> None:
        young, middle, _ = gc.get_threshold()
        gc.set_threshold(young, middle, OVERDUE)
        self._still_frames = 0

    def after_frame(self, *, moving: bool) -> None:
        self._still_frames = 0 if moving else self._still_frames + 1
        if self._still_frames >= REST_FRAMES and gc.get_count()[2] >= DUE:
            gc.collect()


class MainLoop:
    """Runs the app, one frame at each call of `frame`."""

    def __init__(self, app: App) -> None:
        self.app = app
        self.scenes: SceneManager[Scene] = app.scenes
        self.presenter = Presenter(app)
        self._garbage = GarbageCollector()
        self._frames = 0
        self._draw_seconds = 0.0  # the longest recent time to draw a frame, in seconds

    def frame(self, seconds: float) -> None:
        """Run one frame. `seconds` is the time since the previous frame."""
        app, scenes = self.app, self.scenes
        if self._frames < 2:
            self._start_up()
        self._frames += 1
        if scenes.changing:
            self._change_scene()
        if scenes.stack:
            app.events += app.input.gamepads.repeat_held(seconds)
            self._handle_events()
        if scenes.stack:
            seconds = min(seconds, MAX_FRAME_SECONDS)
            was_moving = scenes.top.moving
            # All the background work in this frame shares one time limit.
            app.has_time = start_budget(work_seconds(self._draw_seconds))
            if not scenes.changing:
                scenes.top.update(seconds)
            app.window.configure_input(typing=scenes.top.takes_text, real_time=scenes.top.is_action)
            screens = [scene for scene in scenes.stack if not scene.is_dialog]
            app.audio.loop(screens[-1].music() if screens else None)
            app.store.tick()
            while app.store.notices:
                app.toasts.add(app.store.notices.pop(0), problem=True, lasting=True)
            start = time.perf_counter()
            self.presenter.present(seconds, was_moving or scenes.top.moving)
            self._draw_seconds = max(time.perf_counter() - start, 0.95 * self._draw_seconds)
            self._garbage.after_frame(moving=was_moving)

    def _start_up(self) -> None:
        """Apply the settings in the first frame, and open sound and gamepads in the second.

        Those devices can be slow to open, so the player sees a picture first.
        """
        if self._frames == 0:
            self.app.apply_settings()
        else:
            self.app.audio.start()
            self.app.input.gamepads.start()

    def _change_scene(self) -> None:
        self.scenes.settle()
        self.presenter.begin_transition()
        if self.scenes.stack:
            self.scenes.top.form.let_go()
            self._show_prompt(self.scenes.top)

    def _show_prompt(self, scene: Scene) -> None:
        """Show a scene's short introduction (`HelpPage.prompt`), on the first visit only."""
        app, name = self.app, scene.help.rpartition("/")[2]
        if name and name not in app.settings[VISITED]:
            app.settings[VISITED] = (*app.settings[VISITED], name)
            if prompt := scene.help_page().prompt:
                app.notify(prompt)

    def _handle_events(self) -> None:
        app = self.app
        for raw in pygame.event.get():
            if raw.type == pygame.QUIT:
                app.events.append(None)
            elif raw.type == pygame.AUDIODEVICEADDED:
                app.audio.start()
            app.window.handle(raw)
            app.events += app.input.translate(raw, app.window.scale)
            app.redraw()
        # After a change of scene, the remaining events wait until the new scene has been drawn.
        has_time = start_budget(EVENT_SECONDS)
        while app.events and self.presenter.laid_out and not self.scenes.changing and has_time():
            event = app.events.popleft()
            app.redraw()
            if event is None:
                self.scenes.close_all()
                return
            self._deliver(event)

    def _deliver(self, event: Event) -> None:
        """Give an event to the top scene. If the scene ignores it, handle keys such as F1 here."""
        scene = self.scenes.top
        if isinstance(event, Press):
            event = event.resolve(scene.commands())
            if event.repeated and not (event.action and event.action.repeats):
                return
        if isinstance(event, Dropped) and self.scenes.stack[0].intercept_drop(event):
            return
        if not scene.handle(event):
            self._handle_globally(event)

    def _handle_globally(self, event: Event) -> None:
        app = self.app
        match event:
            case Press(actions.HELP):
                self._show_help()
            case Press(actions.FULL_SCREEN):
                app.change_setting(FULL_SCREEN, not app.settings[FULL_SCREEN])
            case Press(actions.MUTE):
                self._toggle_sound()
            case Dropped():
                app.notify("This screen cannot open a puzzle. Drop it on the home screen.")

    def _toggle_sound(self) -> None:
        app = self.app
        app.change_setting(MUTED, not app.settings[MUTED])
        if app.settings[MUTED]:
            app.notify("Sound is off.")
        elif app.audio.start():
            app.notify("Sound is on.")
        else:
            app.notify("No sound device was found. Plug one in, and press M twice.", problem=True)

    def _show_help(self) -> None:
        scenes_with_help = [scene for scene in self.scenes.stack if scene.help]
        if scenes_with_help:
            self.scenes.push(HelpDialog(self.app, scenes_with_help[-1].help_page()))
