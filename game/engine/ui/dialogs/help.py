"""The help dialog, which F1 opens."""

from game.engine.content import HelpPage
from game.engine.ui import actions
from game.engine.ui.actions import Commands
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.dialogs.dialog import Dialog
from game.engine.ui.geometry import Box
from game.engine.ui.keymap import COMMAND_NAME
from game.engine.ui.theme import BUTTON_HEIGHT, KEY, KICKER, SMALL

GLOBAL_KEYS = (
    ("Tab, Enter", "Choose and press a button"),
    ("Esc, M, F11", "Back, mute, full screen"),
)


class HelpDialog(Dialog):
    """A dialog that shows the rules and the keys of the current screen."""

    width = 940

    def __init__(self, app: App, page: HelpPage) -> None:
        super().__init__(app)
        self.page = page
        self.title = self.page.title
        self.form.focus = actions.BACK.name

    def commands(self) -> Commands:
        return {actions.BACK: self.close, actions.HELP: self.close}

    def draw_body(self, canvas: Canvas, room: Box) -> Box:
        rules, keys = room.cut_left(400, gap=40)
        heading, rules = rules.cut_top(20, gap=8)
        canvas.draw_text("HOW IT WORKS", heading.mid_left, KICKER, "cyan")
        for paragraph in self.page.rules:
            rules = self.note(canvas, rules, paragraph, "ink")
        heading, keys = keys.cut_top(20, gap=8)
        canvas.draw_text("KEYS", heading.mid_left, KICKER, "cyan")

        for key, meaning in (*self.page.keys, *GLOBAL_KEYS):
            row, keys = keys.cut_top(26, gap=2)
            key_box, row = row.cut_left(178, gap=8)
            canvas.draw_text(
                key.replace("Ctrl", COMMAND_NAME), key_box.mid_left, KEY, fit=key_box.w
            )
            canvas.draw_text(
                meaning.replace("Ctrl", COMMAND_NAME), row.mid_left, SMALL, "dim", fit=row.w
            )
        footer, rest = room._replace(y=max(rules.y, keys.y + 12)).cut_top(BUTTON_HEIGHT)
        self.form.show(canvas, self.button("Close", actions.BACK, "cyan"), footer.cut_right(180)[0])
        return rest
