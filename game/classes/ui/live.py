"""The picture on the Classes screen. It shows puzzle pieces or a game that the computer plays."""

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from itertools import product

from game.classes.model.calls import CallCatcher, CaughtCall, list_methods_to_catch
from game.classes.model.class_tree import Kind
from game.classes.model.exhibits import BOARD_COLUMNS, BOARD_ROWS, Exhibit, ExhibitBot, make_pieces
from game.engine.model.entity import Entity
from game.engine.model.piece import Piece
from game.engine.model.words import make_printable
from game.engine.ui.canvas import CENTRE, Canvas
from game.engine.ui.geometry import Box, Point, Viewport
from game.engine.ui.renderer import render
from game.engine.ui.theme import BODY, DARK, KEY
from game.invaders.guard import CustomInvaderError, Guard
from game.invaders.model.bot import FAIR
from game.invaders.model.data import HEIGHT, STEP_SECONDS, WIDTH
from game.invaders.model.design import Design
from game.invaders.ui.pixel_canvas import PixelCanvas
from game.invaders.ui.playfield import WARP_STEPS, Playfield
from game.knight.ui import painters as knight
from game.nim.ui import painters as nim
from game.puzzle.ui import token_view
from game.rectangula.ui import painters as rectangula

PIECE_PAINTERS = {**knight.PAINTERS, **nim.PAINTERS, **rectangula.PAINTERS, **token_view.PAINTERS}
ENTRANCE_STEPS = 200  # a new game skips at most this many steps, until the object is visible
ABSENT_STEPS = 70  # after this many steps with no object of the chosen class, one is added
CLICK_DISTANCE = 14  # a click selects an object that is at most this far away, in layout units


class LivePicture:
    """A picture with objects of the class that the user chose. One, `followed`, is circled."""

    def __init__(self, design: Design) -> None:
        self._design, self._guard = design, Guard(design.custom)
        self._pieces = make_pieces()
        self._field: Playfield | None = None
        self._view, self.box = Viewport(0, 0, 1), Box(0, 0, 0, 0)
        self._absent_for = 0
        self._is_only_a_base = True  # True if only subclasses of the chosen class have objects
        self.kind: Kind = Entity
        self.followed: Entity | None = None
        self.error: CustomInvaderError | None = None  # an error in a student's class stops the game

    @property
    def is_stopped(self) -> bool:
        """Whether no game is running: the picture shows puzzle pieces, or an error stopped it."""
        return issubclass(self.kind, Piece) or self.error is not None

    @property
    def entities(self) -> Sequence[Entity]:
        if issubclass(self.kind, Piece):
            return self._pieces
        return [*self._field.world.actors, *self._field.effects] if self._field else []

    def show(self, kind: Kind, entity: Entity | None = None) -> None:
        """Circle `entity`. If it is None, circle any object of `kind`, in a new game if needed."""
        self.kind, self.followed, self._is_only_a_base = kind, entity, True
        if self.error or (entity is None and type(self._find()) is not kind):
            self.error = None
            if not issubclass(kind, Piece):
                self._run_guarded(self._start_game)
        self.followed = entity or self._find()
        self._is_only_a_base = type(self.followed) is not kind

    def _start_game(self) -> None:
        """Start a new small game, and run it until an object of the chosen class is in view."""
        self._field = None
        world = Exhibit(self._design, self.kind)
        bots = [ExhibitBot(FAIR, seed=index, player=index) for index in range(len(world.players))]
        self._field = Playfield(world, lambda: [bot.controls(world) for bot in bots])
        self._field.banners = False
        world.steps = WARP_STEPS  # at the start, the stars are long lines that look like shots
        for _ in range(ENTRANCE_STEPS):
            self._field.advance(STEP_SECONDS)
            found = self._find()
            if found and 8 < found.x < WIDTH - 8 and found.y > min(found.height, 30):
                break

    def _find(self) -> Entity | None:
        """Return an object of the chosen class, or None.

        If the game has no objects of exactly that class, as for `Enemy`, a subclass is accepted.
        """
        found = [each for each in self.entities if isinstance(each, self.kind)]
        exact = [each for each in found if type(each) is self.kind]
        found = exact if exact or not self._is_only_a_base else found
        return found[len(found) // 2] if found else None

    def _run_guarded(self, work: Callable[[], object]) -> None:
        """Call `work`. If a student's class fails during the call, store the error in `error`."""
        if isinstance(error := self._guard.run(work), CustomInvaderError):
            self.error = error

    def let_followed_fire(self) -> None:
        """Make the circled invader the next invader to fire."""
        if self._field and isinstance(world := self._field.world, Exhibit):
            world.fleet.next_to_fire = self.followed

    def advance(self, seconds: float, names: Collection[str] = ()) -> list[CaughtCall]:
        """Run the game for `seconds`, and return the calls of the circled object's methods.

        `names` are the methods to record. If it is empty, `list_methods_to_catch` chooses them.
        """
        field = self._field
        if self.is_stopped or field is None:
            return []
        if self.followed is None:
            self._run_guarded(lambda: field.advance(seconds))
            return []
        catcher = CallCatcher(self.followed, names or list_methods_to_catch(type(self.followed)))

        def play() -> None:
            with catcher.trace():
                field.advance(seconds)

        self._run_guarded(play)
        return catcher.calls

    def replace_if_dead(self, steps: int) -> None:
        """If the circled object has died, circle another object of the chosen class.

        If there has been no such object for ABSENT_STEPS, add one. `steps` is the number of game
        steps since this method last ran.
        """
        if self.followed and self.followed.alive:
            return
        self.followed = self._find()
        self._absent_for = 0 if self.followed else self._absent_for + steps
        if self._absent_for > ABSENT_STEPS and self._field:
            self._absent_for = 0
            world = self._field.world
            if isinstance(world, Exhibit) and world.kind is self.kind:
                self._run_guarded(world.add_example)
            else:
                self._run_guarded(self._start_game)

    def place_of(self, entity: Entity) -> Box:
        """Return an entity's box on the screen. Entities are drawn at their previous position."""
        size = (abs(side) * self._view.unit for side in (entity.width, entity.height))
        return Box.around(self._view.point(entity.last_x, entity.last_y), *size)

    def entity_at(self, point: Point) -> Entity | None:
        """Return the object nearest to `point`, or None if no object is close.

        If the point is inside several objects, return the smallest.
        """

        def measure_distance_and_area(entity: Entity) -> tuple[float, float]:
            box, (x, y) = self.place_of(entity), point
            across, down = max(box.x - x, x - box.right, 0), max(box.y - y, y - box.bottom, 0)
            return math.hypot(across, down), box.w * box.h

        if not self.box.contains(point):
            return None
        near = [
            each for each in self.entities if measure_distance_and_area(each)[0] <= CLICK_DISTANCE
        ]
        return min(near, key=measure_distance_and_area, default=None)

    def draw(self, canvas: Canvas, box: Box, *, can_be_clicked: bool) -> None:
        self.box = box
        with canvas.clip_to(box):
            if issubclass(self.kind, Piece):
                self._draw_pieces(canvas, box)
            elif self._field:
                field = self._field.draw(PixelCanvas.over(canvas), box)
                self._view = Viewport.fit_into(field, WIDTH, HEIGHT)
                canvas = replace(canvas, theme=DARK)  # the game's background is always dark
            else:
                canvas.draw_text("The game could not start.", box.centre, BODY, "dim", CENTRE)
            if can_be_clicked and (hovered := self.entity_at(canvas.pointer)):
                self._draw_ring(canvas, hovered, "ink")
            if self.followed:
                self._draw_ring(canvas, self.followed, "yellow")

    def _draw_pieces(self, canvas: Canvas, box: Box) -> None:
        self._view = view = Viewport.fit_into(box.inset(12), BOARD_COLUMNS, BOARD_ROWS)
        for row, col in product(range(BOARD_ROWS), range(BOARD_COLUMNS)):
            canvas.draw_rounded_box(view.box(col, row, 1, 1).inset(1), "cell", 4)
        render(canvas, view, PIECE_PAINTERS, self._pieces)

    def _draw_ring(self, canvas: Canvas, entity: Entity, tone: str) -> None:
        """Draw a ring around an object, with the name of its class next to the ring."""
        place = self.place_of(entity)
        ring = Box.around(place.centre, max(place.w + 12, 28), max(place.h + 12, 28))
        canvas.draw_rounded_box(ring, tone, 14, border=2)
        name = canvas.shorten(make_printable(type(entity).__name__), 150, KEY)
        width = canvas.measure(name, KEY) + 14
        x = min(max(ring.centre[0], self.box.x + width / 2), self.box.right - width / 2)
        y = ring.y - 12 if ring.y > self.box.y + 24 else ring.bottom + 12
        canvas.draw_rounded_box(Box.around((x, y), width, 19), tone, 6)
        canvas.draw_text(name, (x, y), KEY, "on_accent", CENTRE)
