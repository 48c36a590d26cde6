"""A scene is one screen or dialog."""

from abc import ABC, abstractmethod
from typing import ClassVar

from game.engine.content import HelpPage, help_page
from game.engine.ui import actions, keymap
from game.engine.ui.actions import Action, Commands, Dropped, Event, Press
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.jobs import Jobs, budget
from game.engine.ui.theme import HEADER_HEIGHT, HEADING, MARGIN, Style
from game.engine.ui.widgets.buttons import Button, IconButton
from game.engine.ui.widgets.form import Form

WAITING_SECONDS = 0.012


class Scene(ABC):
    help = ""  # its topic, as `content.help_page` takes it
    is_dialog: ClassVar[bool] = False  # drawn over the scene below, which waits
    fills_window: ClassVar[bool] = False  # it draws every pixel, so none need be cleared
    is_action: ClassVar[bool] = False  # it is played in real time, with keys held down
    is_menu: ClassVar[bool] = False  # the arrows move between the widgets

    def __init__(self, app: App) -> None:
        self.app = app
        self.form = Form(lambda: app.audio.play("click"), arrows=self.is_menu)
        self.jobs = Jobs()

    @abstractmethod
    def draw(self, canvas: Canvas) -> None:
        """Lay everything out for this canvas and draw it. Widgets go through `self.form.show`."""

    def commands(self) -> Commands:
        """What each action does just now. Keys and buttons both go through this."""
        return {actions.BACK: self.close}

    def handle(self, event: Event) -> bool:
        """Return whether the event was used."""
        action = event.action if isinstance(event, Press) else None
        if (
            action is actions.CONFIRM
            and self.is_menu
            and action in self.commands()
            and not self.form.owns_enter
        ):
            return self.perform(action)
        return self.form.handle(event) or (action is not None and self.perform(action))

    def takes_from_above(self, dropped: Dropped) -> bool:
        """The bottom scene is offered whatever is dropped, before the top one is."""
        return False

    def perform(self, action: Action) -> bool:
        command = self.commands().get(action)
        if command:
            command()
        return command is not None

    def update(self, seconds: float) -> None:
        self.jobs.work(budget(WAITING_SECONDS) if self.is_waiting else self.app.has_time)

    @property
    def is_waiting(self) -> bool:
        """Whether the player only waits for a job, which may then have most of each frame."""
        return False

    @property
    def moving(self) -> bool:
        """A scene at rest is not drawn again."""
        return bool(self.jobs)

    @property
    def takes_text(self) -> bool:
        return any(widget.focused and widget.takes_text for widget in self.form.widgets)

    def music(self) -> tuple[str, str] | None:
        """The folder and the name of the track that is to play."""
        return None

    def help_page(self) -> HelpPage:
        return help_page(self.help)

    def close(self) -> None:
        self.app.scenes.pop()

    def on_top(self) -> None:  # noqa: B027
        """The scene has become the top one, at first or again."""

    def on_close(self) -> None:
        """The scene is leaving the stack, or the window is closing."""
        self.jobs.cancel_all()

    def button(self, label: str, action: Action, tone: str = "") -> Button:
        """A button that shows its action's key, and is live only while the action is possible."""
        on_click = (lambda: self.perform(action)) if self.commands().get(action) else None
        return Button(label, on_click, keymap.label_of(action), tone, name=action.name)

    def icon_button(self, icon: str, action: Action, tone: str = "") -> IconButton:
        return IconButton(icon, self.button(icon, action).on_click, tone=tone, name=action.name)

    def draw_header(self, canvas: Canvas, title: str, details: str, *buttons: Button) -> Box:
        """Draw the top of a screen, and return the room below it."""
        bar, rest = canvas.box.inset(MARGIN, 0).cut_top(HEADER_HEIGHT, gap=0)
        back, bar = bar.inset(0, 17).cut_left(30, gap=8)
        help_box, bar = bar.cut_right(104, gap=20)
        for button in buttons:
            place, bar = bar._replace(w=bar.w + 12).cut_right(button.width_in(canvas), gap=20)
            self.form.show(canvas, button, place, last=True)
        self.form.show(canvas, self.icon_button("left", actions.BACK, "bare"), back, last=True)
        used = canvas.text(title, bar.mid_left, HEADING, fit=bar.w * 0.55)
        if not self.app.toasts.waiting:  # a notice takes their place
            _, rest_of_bar = bar.cut_left(used, gap=18)
            canvas.text(
                details, (rest_of_bar.x, bar.centre[1] + 3), Style(18), "dim", fit=rest_of_bar.w
            )
        self.form.show(canvas, Button("Help", self.app.show_help, "F1"), help_box, last=True)
        return rest._replace(h=rest.h - MARGIN)
