"""`Scene`, the base class of every screen and dialog."""

from abc import ABC, abstractmethod
from typing import ClassVar

from game.engine.content import HelpPage, help_page
from game.engine.ui import actions, keymap
from game.engine.ui.actions import Action, Commands, Dropped, Event, Press
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.jobs import Jobs, start_budget
from game.engine.ui.theme import HEADER_HEIGHT, HEADING, MARGIN, Style
from game.engine.ui.widgets.buttons import Button, IconButton
from game.engine.ui.widgets.form import Form

# The time for background work in each frame, while the player is only waiting for that work.
WAITING_SECONDS = 0.012
# Long text beside a screen's title shrinks to this size. If it still does not fit, it is shortened.
SMALLEST_DETAILS = Style(13)


class Scene(ABC):
    """One screen or dialog. It handles events, updates itself and draws itself."""

    help = ""  # the topic of the scene's help page, such as "shell/home"
    is_dialog: ClassVar[bool] = False  # if True, the scene below is paused and shown dimmed
    # If True, the scene draws every pixel, so the window is not cleared first.
    fills_window: ClassVar[bool] = False
    # If True, the scene is a real-time game, in which the player keeps keys pressed.
    is_action: ClassVar[bool] = False
    is_menu: ClassVar[bool] = False  # if True, the arrow keys move the focus between widgets

    def __init__(self, app: App) -> None:
        self.app = app
        self.form = Form(lambda: app.audio.play("click"), arrows=self.is_menu)
        self.jobs = Jobs()

    @abstractmethod
    def draw(self, canvas: Canvas) -> None:
        """Lay out the scene for this canvas and draw it. Show widgets with `self.form.show`."""

    def commands(self) -> Commands:
        """Return the function to call for each action now. Both keys and buttons use this."""
        return {actions.BACK: self.close}

    def handle(self, event: Event) -> bool:
        """Handle an event, and return whether it was used."""
        action = event.action if isinstance(event, Press) else None
        if (
            action is actions.CONFIRM
            and self.is_menu
            and action in self.commands()
            and not self.form.owns_enter
        ):
            return self.perform(action)
        return self.form.handle(event) or (action is not None and self.perform(action))

    def intercept_drop(self, dropped: Dropped) -> bool:
        """Handle a file or text that was dropped on the window. Return whether it was used.

        This is called only on the bottom scene of the stack, before the top scene gets the event.
        """
        return False

    def perform(self, action: Action) -> bool:
        """Run the command for an action. Return False if the action has no command now."""
        command = self.commands().get(action)
        if command:
            command()
        return command is not None

    def update(self, seconds: float) -> None:
        self.jobs.work(start_budget(WAITING_SECONDS) if self.is_waiting else self.app.has_time)

    @property
    def is_waiting(self) -> bool:
        """Whether the player is only waiting for background work, which then gets more time."""
        return False

    @property
    def moving(self) -> bool:
        """Whether the scene changes without input. If not, it is redrawn only after an event."""
        return bool(self.jobs)

    @property
    def takes_text(self) -> bool:
        """Whether the player is typing into a field."""
        return any(widget.focused and widget.takes_text for widget in self.form.widgets)

    def music(self) -> tuple[str, str] | None:
        """Return the folder and the name of the music to play, or None for silence."""
        return None

    def help_page(self) -> HelpPage:
        return help_page(self.help)

    def close(self) -> None:
        self.app.scenes.pop()

    def on_top(self) -> None:  # noqa: B027
        """React to becoming the top scene: when first opened, or when the scene above closes."""

    def on_close(self) -> None:
        """Clean up when the scene is removed from the stack, or when the window closes."""
        self.jobs.cancel_all()

    def button(self, label: str, action: Action, tone: str = "") -> Button:
        """Return a button that shows an action's key. It is disabled if the action is disabled."""
        on_click = (lambda: self.perform(action)) if self.commands().get(action) else None
        return Button(label, on_click, keymap.label_of(action), tone, name=action.name)

    def make_icon_button(self, icon: str, action: Action, tone: str = "") -> IconButton:
        return IconButton(icon, self.button(icon, action).on_click, tone=tone, name=action.name)

    def draw_header(self, canvas: Canvas, title: str, details: str, *buttons: Button) -> Box:
        """Draw the bar at the top of a screen, and return the space below it."""
        bar, rest = canvas.box.inset(MARGIN, 0).cut_top(HEADER_HEIGHT, gap=0)
        back, bar = bar.inset(0, 17).cut_left(30, gap=8)
        help_box, bar = bar.cut_right(104, gap=20)
        for button in buttons:
            place, bar = bar._replace(w=bar.w + 12).cut_right(button.width_in(canvas), gap=20)
            self.form.show(canvas, button, place, last=True)
        self.form.show(canvas, self.make_icon_button("left", actions.BACK, "bare"), back, last=True)
        used = canvas.draw_text(title, bar.mid_left, HEADING, fit=bar.w * 0.55)
        if not self.app.toasts.waiting:  # a notice would hide the text beside the title
            _, rest_of_bar = bar.cut_left(used, gap=18)
            details = canvas.shorten(details, rest_of_bar.w, SMALLEST_DETAILS)
            canvas.draw_text(
                details, (rest_of_bar.x, bar.centre[1] + 3), Style(18), "dim", fit=rest_of_bar.w
            )
        self.form.show(canvas, Button("Help", self.app.show_help, "F1"), help_box, last=True)
        return rest._replace(h=rest.h - MARGIN)
