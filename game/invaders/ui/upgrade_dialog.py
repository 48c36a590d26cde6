"""The dialog in which a player chooses an upgrade."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from game.engine.ui import actions
from game.engine.ui.actions import Action, Commands, Event, Pointer, Press
from game.engine.ui.app import App
from game.engine.ui.canvas import CENTRE, Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.theme import BODY, TITLE, Paint
from game.engine.ui.widgets.buttons import Button
from game.invaders.model.campaign import Campaign
from game.invaders.model.data import Controls
from game.invaders.model.player import Player
from game.invaders.model.ship import Upgrade, join_hull_sprites
from game.invaders.model.upgrades import MAX_LINES
from game.invaders.saves import KEYS
from game.invaders.ui.controls import read_controls
from game.invaders.ui.hud import draw_levels
from game.invaders.ui.pixel_canvas import PixelCanvas
from game.invaders.ui.pixel_dialog import DialogAfterAFight

# Any player may use these actions, even while the other player is choosing an upgrade.
FOR_EVERYONE = (actions.MENU, actions.BACK, actions.HELP, actions.MUTE, actions.FULL_SCREEN)


class CardFace(NamedTuple):
    """What one upgrade button shows: the upgrade at its next level, and the ship with it added."""

    upgrade: Upgrade
    hull: str
    colour: str


def _make_card_face(line: type[Upgrade], player: Player) -> CardFace:
    upgrade = line(player.level_of(line) + 1)
    others = [each for each in player.upgrades if each.name != upgrade.name]
    return CardFace(upgrade, join_hull_sprites(player.ship.name, [*others, upgrade]), player.colour)


class UpgradeCard(Button):
    """A large button that shows one upgrade."""

    def __init__(self, plain: Button, face: CardFace) -> None:
        super().__init__(face.upgrade.name, plain.on_click, plain.key, name=plain.name)
        self.face = face

    def draw_face(self, canvas: Canvas, paint: Paint, faint: Paint) -> None:
        canvas, (upgrade, hull, colour) = PixelCanvas.over(canvas), self.face
        picture, room = self.box.inset(16).cut_top(130)
        canvas.fill(picture, "space")
        canvas.draw_hull(hull, picture.centre, colour, 6)
        title, room = room.cut_top(30, gap=4)
        canvas.draw_text(
            self.label, title.centre, TITLE, "yellow" if self.focused else paint, CENTRE
        )
        pips, room = room.cut_top(10, gap=12)
        draw_levels(canvas, Box.around(pips.centre, 70, 10), upgrade.level)
        canvas.draw_paragraph(upgrade.about[upgrade.level - 1], room, BODY, "steel")
        canvas.draw_text(self.key, (picture.x + 8, picture.y + 15), BODY, "dim")


class UpgradeDialog(DialogAfterAFight):
    """The dialog that offers up to three upgrades to one player.

    It reads that player's ship controls, so that the other player cannot make the choice.
    """

    width = 860

    def __init__(
        self,
        app: App,
        world: Campaign,
        choose: Callable[[type[Upgrade]], object],
        pause: Callable[[], object],
    ) -> None:
        super().__init__(app)
        assert world.offer
        (self.player, self.lines), self._players = world.offer, len(world.players)
        who = f"Player {self.player.index + 1}: " if self._players > 1 else ""
        self.title, self._choose, self._pause = f"{who}Choose an upgrade", choose, pause
        self._picks = [Action(f"UPGRADE_{n + 1}", str(n + 1)) for n in range(len(self.lines))]
        self.form.focus = self._picks[len(self._picks) // 2].name
        self._held = Controls(fire=True)
        # Decide now what the buttons show. The dialog is still drawn for a short time after the
        # player chooses, and the chosen upgrade must not then show a higher level.
        self.faces = [_make_card_face(line, self.player) for line in self.lines]
        self._carried = f"You have {len(self.player.upgrades)} of at most {MAX_LINES} types."

    def commands(self) -> Commands:
        commands: Commands = dict.fromkeys(
            (actions.MENU, actions.BACK), self.close_then(self._pause)
        )
        for action, line in zip(self._picks, self.lines, strict=True):
            commands[action] = self.close_then(partial(self._choose, line))
        return commands

    def handle(self, event: Event) -> bool:
        if isinstance(event, Press) and event.action not in FOR_EVERYONE:
            is_a_number = event.action in self._picks
            is_steering = event.action in (*actions.ARROWS, actions.SELECT)
            if self.player.index or is_steering or (self._players > 1 and not is_a_number):
                return True
        # Only the first player may use the number keys and the mouse.
        return (isinstance(event, Pointer) and self.player.index > 0) or super().handle(event)

    @property
    def moving(self) -> bool:
        return True

    def update(self, seconds: float) -> None:
        was_listening = self.is_listening
        super().update(seconds)
        everyones = read_controls(self.app.input, self.app.settings[KEYS], self._players)
        before, self._held = self._held, everyones[self.player.index]
        names = [action.name for action in self._picks]
        place = names.index(self.form.focus) if self.form.focus in names else 0
        if self._held.move != before.move:
            self.form.focus = names[min(max(place + self._held.move, 0), len(names) - 1)]
        if self._held.fire and not was_listening:
            self._quiet_for = 0
        elif self._held.fire and not before.fire and not self.app.scenes.changing:
            self.perform(self._picks[place])

    def draw_body(self, canvas: Canvas, room: Box) -> Box:
        row, room = room.cut_top(310, gap=18)
        pairs = zip(self._picks, self.faces, strict=True)
        cards = [UpgradeCard(self.button("", pick), face) for pick, face in pairs]
        if self.player.index:
            for card in cards:
                card.key = ""
        self.form.show_row(canvas, row.inset((3 - len(cards)) * row.w / 6, 0), *cards, gap=18)
        return self.note(canvas, room, f"Steer and fire to choose. {self._carried} P pauses.")
