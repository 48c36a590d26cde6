"""The choice of one upgrade among three."""

from collections.abc import Callable
from functools import partial

from game.engine.ui import actions
from game.engine.ui.actions import Action, Away, Commands, Event, Pointer, Press
from game.engine.ui.app import App
from game.engine.ui.canvas import CENTRE, Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.theme import BODY, TITLE, Paint
from game.engine.ui.widgets.buttons import Button
from game.invaders.model.campaign import Campaign
from game.invaders.model.ship import Upgrade
from game.invaders.model.upgrades import UPGRADES
from game.invaders.saves import KEYS
from game.invaders.ui.pixel_canvas import PixelCanvas
from game.invaders.ui.pixel_dialog import PixelDialog

DEAF_SECONDS = 0.5  # a player who is still hammering Fire has not chosen yet


class UpgradeCard(Button):
    def __init__(self, plain: Button, upgrade: Upgrade) -> None:
        super().__init__(upgrade.name, plain.on_click, plain.key, name=plain.name)
        self.upgrade = upgrade

    def draw_face(self, canvas: Canvas, paint: Paint, faint: Paint) -> None:
        canvas = PixelCanvas.over(canvas)
        picture, room = self.box.inset(16).cut_top(112)
        canvas.fill(picture, "space")
        canvas.sprite("upgrades", picture.centre, "cyan", 9, UPGRADES.index(type(self.upgrade)))
        title, room = room.cut_top(30)
        canvas.text(
            self.label, title.centre, TITLE, "yellow" if self.focused else paint, CENTRE, title.w
        )
        canvas.paragraph(self.upgrade.about, room, BODY, "steel")
        canvas.text(self.key, (picture.x + 8, picture.y + 15), BODY, "dim")


class UpgradeDialog(PixelDialog):
    width = 860

    def __init__(self, app: App, world: Campaign, choose: Callable[[Upgrade], object]) -> None:
        super().__init__(app)
        assert world.offer
        self.player, self.upgrades = world.offer
        who = f"Player {self.player.index + 1}: " if len(world.players) > 1 else ""
        self.title, self._choose = f"{who}Choose an upgrade", choose
        self._picks = [Action(f"UPGRADE_{n}", str(n)) for n in (1, 2, 3)]
        self.form.focus = self._picks[1].name
        self._age = 0.0

    def commands(self) -> Commands:
        commands: Commands = {actions.BACK: self.closing(partial(self.app.events.append, Away()))}
        for action, upgrade in zip(self._picks, self.upgrades, strict=True):
            commands[action] = self.closing(partial(self._choose, upgrade))
        return commands

    def handle(self, event: Event) -> bool:
        if isinstance(event, Pointer) and self._age < DEAF_SECONDS:
            return True
        if isinstance(event, Press):
            if event.action in (actions.SELECT, actions.CONFIRM) and self._age < DEAF_SECONDS:
                return True
            for control, action in (("left", actions.LEFT), ("right", actions.RIGHT)):
                if event.key and event.key.place == self.app.settings[KEYS][control][0]:
                    event = event._replace(action=action)
        return super().handle(event)

    def update(self, seconds: float) -> None:
        self._age += seconds

    def draw_body(self, canvas: Canvas, room: Box) -> Box:
        row, room = room.cut_top(300, gap=18)  # room for four lines of text
        pairs = zip(self._picks, self.upgrades, strict=True)
        cards = [UpgradeCard(self.button("", action), upgrade) for action, upgrade in pairs]
        self.form.show_row(canvas, row, *cards, gap=18)
        held = ", ".join(upgrade.name for upgrade in self.player.upgrades)
        return self.note(
            canvas, room, f"You have: {held}" if held else "It lasts for the whole run."
        )
