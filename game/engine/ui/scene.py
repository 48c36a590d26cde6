"""A scene is one screen or dialog. The manager keeps them in a stack."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING, ClassVar, TypeAlias

from game.engine.ui import keymap
from game.engine.ui.actions import Action, Event, Press
from game.engine.ui.canvas import RIGHT, Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.jobs import Jobs
from game.engine.ui.theme import BODY, GAP, HEADER_HEIGHT, HEADING, MARGIN
from game.engine.ui.widgets.buttons import Button, IconButton
from game.engine.ui.widgets.form import Form

if TYPE_CHECKING:
    from game.engine.ui.app import App

Commands: TypeAlias = dict[Action, Callable[[], object] | None]  # None: not possible just now


class Scene(ABC):
    help: ClassVar[str] = ""  # its topic, as `content.help_page` takes it
    is_dialog: ClassVar[bool] = False  # drawn over the scene below, which waits
    is_menu: ClassVar[bool] = False  # the arrows move between the widgets

    def __init__(self, app: "App") -> None:
        self.app = app
        self.form = Form(app, arrows=self.is_menu)
        self.jobs = Jobs()

    @abstractmethod
    def draw(self, canvas: Canvas) -> None:
        """Lay everything out for this canvas and draw it. Widgets go through `self.form.show`."""

    def commands(self) -> Commands:
        """What each action does just now. Keys and buttons both go through this."""
        return {Action.BACK: self.close}

    def handle(self, event: Event) -> bool:
        """Return whether the event was used."""
        action = event.action if isinstance(event, Press) else None
        if (
            action is Action.CONFIRM
            and self.is_menu
            and action in self.commands()
            and not self.form.owns_enter
        ):
            return self.perform(action)
        return self.form.handle(event) or (action is not None and self.perform(action))

    def perform(self, action: Action) -> bool:
        command = self.commands().get(action)
        if command:
            command()
        return command is not None

    def update(self, seconds: float) -> None:
        self.jobs.work()

    @property
    def moving(self) -> bool:
        """A scene at rest is not drawn again."""
        return bool(self.jobs)

    def close(self) -> None:
        self.app.scenes.pop()

    def on_top(self) -> None:  # noqa: B027
        """The scene has become the top one, at first or again."""

    def on_close(self) -> None:  # noqa: B027
        """The scene is leaving the stack, or the window is closing."""

    def button(self, label: str, action: Action, tone: str = "") -> Button:
        """A button that shows its action's key, and is live only while the action is possible."""
        on_click = (lambda: self.perform(action)) if self.commands().get(action) else None
        return Button(label, on_click, keymap.label_of(action), tone, name=action.name)

    def icon_button(self, icon: str, action: Action, tone: str = "") -> IconButton:
        return IconButton(icon, self.button(icon, action).on_click, tone=tone, name=action.name)

    def draw_header(self, canvas: Canvas, title: str, details: str) -> Box:
        """Draw the top of a screen, and return the room below it."""
        bar, rest = canvas.box.inset(MARGIN, 0).cut_top(HEADER_HEIGHT, gap=0)
        back, bar = bar.inset(0, 20).cut_left(32, gap=8)
        help_box, bar = bar.cut_right(104, gap=20)
        self.form.show(canvas, self.icon_button("left", Action.BACK, "bare"), back, last=True)
        used = canvas.text(title, bar.mid_left, HEADING)
        if not self.app.presenter.toasts.waiting:  # a notice takes their place
            canvas.text(details, bar.mid_right, BODY, "dim", RIGHT, fit=bar.w - used - 2 * GAP)
        self.form.show(canvas, Button("Help", self.app.show_help, "F1"), help_box, last=True)
        return rest._replace(h=rest.h - MARGIN)


class SceneManager:
    """Changes are asked for at any time, and made between frames."""

    def __init__(self) -> None:
        self.stack: list[Scene] = []
        self._changes: list[Scene | None] = []  # a scene to push, or None to pop

    @property
    def top(self) -> Scene:
        return self.stack[-1]

    @property
    def changing(self) -> bool:
        return bool(self._changes)

    def push(self, scene: Scene) -> None:
        self._changes.append(scene)

    def pop(self) -> None:
        self._changes.append(None)

    def replace(self, scene: Scene) -> None:
        self._changes += [None, scene]

    def settle(self) -> None:
        while self._changes:
            change = self._changes.pop(0)
            if change:
                self.stack.append(change)
            elif self.stack:
                self.stack.pop().on_close()
            if self.stack and not self._changes:
                self.top.form.let_go()
                self.top.on_top()

    def close_all(self) -> None:
        self._changes.clear()
        while self.stack:
            self.stack.pop().on_close()
