"""The Classes screen: the class tree, a live game, and how Python finds each called method."""

from collections.abc import Sequence
from functools import partial

from game.classes.model.class_tree import Kind, parent_of
from game.classes.ui.lesson_scene import ClassesLessonScene
from game.classes.ui.panels import ClassPanelsScene
from game.engine.model.marks import page
from game.engine.ui import actions
from game.engine.ui.actions import PRIMARY, Action, Commands, Event, Phase, Pointer
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Point
from game.engine.ui.widgets.card import Card
from game.invaders.model.invader import Invader
from game.invaders.model.kinds import Diver

NEXT_CALL = Action("NEXT_CALL", "n")
LESSON = Action("LESSON", "l")
ALL_NAMES = Action("ALL_NAMES", "a")


class ClassesScene(ClassPanelsScene):
    """The screen on which the user explores the games' classes.

    It starts at the class `first`. If that is None, it starts at the student's first `custom`
    class. If there are no custom classes, it starts at `Diver`.
    """

    help = "classes/classes"
    can_be_clicked = True

    def __init__(
        self, app: App, custom: Sequence[type[Invader]] = (), first: Kind | None = None
    ) -> None:
        super().__init__(app, custom)
        self.choose(first or next(iter(custom), Diver))
        self.tree.unfolded.add(self.inspection.kind)

    def commands(self) -> Commands:
        can_play = not self.live.is_stopped
        next_call = self.run_to_call if can_play else None
        return {
            **super().commands(),
            NEXT_CALL: next_call,
            actions.CONFIRM: next_call,
            actions.SELECT: self._play_or_pause if can_play else None,
            LESSON: lambda: self.app.scenes.push(ClassesLessonScene(self.app)),
            ALL_NAMES: partial(setattr, self, "show_all_names", not self.show_all_names),
            actions.UP: partial(self._move_in_tree, -1),
            actions.DOWN: partial(self._move_in_tree, 1),
            actions.LEFT: self._fold_or_go_up,
            actions.RIGHT: partial(self.tree.unfolded.add, self.inspection.kind),
            actions.EARLIER: partial(self._move_in_table, -1),
            actions.LATER: partial(self._move_in_table, 1),
        }

    def _play_or_pause(self) -> None:
        self.is_playing, self.waiting_for = not (self.is_playing or self.is_fast_forwarding), None
        if self.is_playing and self.call:
            self.pick("")

    def _move_in_tree(self, direction: int) -> None:
        kinds = [row.kind for row in self.tree.list_rows()]
        index = kinds.index(self.inspection.kind) + direction
        if 0 <= index < len(kinds):
            self.choose(kinds[index])

    def _fold_or_go_up(self) -> None:
        """Hide the subclasses of the chosen class. If none are visible, choose its parent."""
        kind = self.inspection.kind
        if self.tree.children[kind] and kind in self.tree.unfolded:
            self.tree.unfolded.remove(kind)
        elif parent := parent_of(kind):
            self.choose(parent)

    def _move_in_table(self, direction: int) -> None:
        names = self.make_table().names
        index = names.index(self.name) + direction if self.name in names else min(direction, 0)
        self.pick(names[index % len(names)])

    def handle(self, event: Event) -> bool:
        if super().handle(event):
            return True
        match event:
            case Pointer(Phase.DOWN, at, button) if button == PRIMARY:
                self._click(at)
                return True
        return False

    def _click(self, at: Point) -> None:
        if kind := self.tree_panel.kind_at(at):
            self._click_class(kind, is_on_its_arrow=at[0] < self.tree_panel.places[kind].x - 4)
        elif entity := self.live.entity_at(at):
            self.choose(type(entity), entity)
        elif cell := self.table_panel.cell_at(at):
            self.pick(*cell)

    def _click_class(self, kind: Kind, *, is_on_its_arrow: bool) -> None:
        """Hide or show the subclasses of `kind` if its arrow was clicked. Otherwise choose it."""
        chosen, has_children = self.inspection.kind, bool(self.tree.children[kind])
        if has_children and is_on_its_arrow and kind in self.tree.unfolded:
            if issubclass(chosen, kind):  # the chosen class is about to be hidden
                self.choose(kind)
            self.tree.unfolded.remove(kind)
            return
        self.tree.unfolded.add(kind)
        if not (has_children and is_on_its_arrow):
            self.choose(kind)

    def make_card(self) -> Card:
        inspection, is_moving = self.inspection, self.is_playing or self.is_fast_forwarding
        next_call = self.button("Next call", NEXT_CALL, "cyan")
        buttons = next_call, self.button("Pause" if is_moving else "Play", actions.SELECT)
        visible_buttons = () if self.live.is_stopped else buttons
        if error := self.live.error:
            return Card("An error in your invader", "red", page("", *error.texts))
        if self.is_fast_forwarding:
            return Card(
                "Next call", "yellow", page("Running…", self.describe_wait()), visible_buttons
            )
        if self.call and self.column not in inspection.look_up(self.name).overridden:
            return Card("Just now", "yellow", inspection.describe_call(self.call), visible_buttons)
        if self.name:
            return Card(
                "This name",
                "yellow",
                inspection.describe_name(self.name, self.column),
                visible_buttons,
            )
        if misses := inspection.near_misses:
            return Card(
                "A misspelt name", "red", inspection.describe_near_miss(misses[0]), visible_buttons
            )
        advice = f"Click a name in the table{', or press Next call' if visible_buttons else ''}."
        if (entity := self.live.followed) and type(entity) is not inspection.kind:
            advice = inspection.describe_descendant(entity)
        return Card(
            "This class", "cyan", inspection.describe_class().and_then(advice), visible_buttons
        )

    def draw(self, canvas: Canvas) -> None:
        names = self.button("Fewer names" if self.show_all_names else "All names", ALL_NAMES)
        buttons = self.button("Lesson", LESSON), names
        room = self.draw_header(canvas, "Classes", self.inspection.subtitle, *buttons)
        self.draw_panels(canvas, room)
