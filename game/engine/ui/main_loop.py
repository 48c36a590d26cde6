"""One frame after another: events go to the top scene, which is updated and then drawn."""

import time

import pygame

from game.engine.storage.settings import FULL_SCREEN, MUTED, VISITED
from game.engine.ui import actions
from game.engine.ui.actions import Dropped, Event, Press
from game.engine.ui.app import App
from game.engine.ui.dialogs.help import HelpDialog
from game.engine.ui.garbage import GarbageCollector
from game.engine.ui.jobs import budget
from game.engine.ui.presenter import Presenter
from game.engine.ui.scene import Scene
from game.engine.ui.scene_manager import SceneManager

LONGEST_FRAME = 0.25  # seconds; after a sleep, time does not catch up
EVENT_SECONDS = 0.05
FRAME_SECONDS = 1 / 60
BUSY_SECONDS = 0.010  # of each frame, for work and drawing together
LEAST_WORK, MOST_WORK = 0.002, 0.005


def work_seconds(drawing: float) -> float:
    """What drawing leaves. If drawing alone misses the frame, starving the work saves nothing."""
    if drawing > FRAME_SECONDS:
        return MOST_WORK
    return min(MOST_WORK, max(LEAST_WORK, BUSY_SECONDS - drawing))


class MainLoop:
    def __init__(self, app: App) -> None:
        self.app = app
        self.scenes: SceneManager[Scene] = app.scenes
        self.presenter = Presenter(app)
        self._garbage = GarbageCollector()
        self._frames = 0
        self._drawing = 0.0  # how long that has taken of late, at its worst

    def frame(self, seconds: float) -> None:
        app, scenes = self.app, self.scenes
        if self._frames < 2:
            self._start_up()
        self._frames += 1
        if scenes.changing:
            self._change_scene()
        if scenes.stack:
            app.events += app.input.gamepads.repeats(seconds)
            self._handle_events()
        if scenes.stack:
            seconds = min(seconds, LONGEST_FRAME)
            was_moving = scenes.top.moving
            app.has_time = budget(work_seconds(self._drawing))  # one deadline for all the work
            if not scenes.changing:
                scenes.top.update(seconds)
            app.window.suit(typing=scenes.top.takes_text, in_action=scenes.top.is_action)
            screens = [scene for scene in scenes.stack if not scene.is_dialog]
            app.audio.loop(screens[-1].music() if screens else None)
            app.store.tick()
            while app.store.notices:
                app.toasts.add(app.store.notices.pop(0), problem=True, lasting=True)
            began = time.perf_counter()
            self.presenter.present(seconds, was_moving or scenes.top.moving)
            self._drawing = max(time.perf_counter() - began, 0.95 * self._drawing)
            self._garbage.after_frame(moving=was_moving)

    def _start_up(self) -> None:
        """Devices can be slow to open, so they wait until there is something to look at."""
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
            self._greet(self.scenes.top)

    def _greet(self, scene: Scene) -> None:
        """A screen gives its prompt at the first visit."""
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
            app.window.notice(raw)
            app.events += app.input.translate(raw, app.window.scale)
            app.redraw()
        # What follows a change of scene is for the new scene, once it has been laid out.
        has_time = budget(EVENT_SECONDS)
        while app.events and self.presenter.laid_out and not self.scenes.changing and has_time():
            event = app.events.popleft()
            app.redraw()
            if event is None:
                self.scenes.close_all()
                return
            self._deliver(event)

    def _deliver(self, event: Event) -> None:
        scene = self.scenes.top
        if isinstance(event, Press):
            event = event.among(scene.commands())
            if event.repeated and not (event.action and event.action.repeats):
                return
        if isinstance(event, Dropped) and self.scenes.stack[0].takes_from_above(event):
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
                app.notify("This screen opens no puzzles. Drop it on the home screen.")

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
        helpers = [scene for scene in self.scenes.stack if scene.help]
        if helpers:
            self.scenes.push(HelpDialog(self.app, helpers[-1].help_page()))
