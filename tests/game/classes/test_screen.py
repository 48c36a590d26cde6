import inspect
import subprocess
import sys

import pygame
import pytest

from game import Invader, OopyInvaders
from game.classes.model.class_tree import ClassTree
from game.classes.ui.scene import ClassesScene
from game.engine.model.entity import Entity
from game.engine.model.piece import Piece
from game.engine.storage.settings import REDUCED_MOTION
from game.invaders.model.kinds import Armoured, Diver, Sniper
from game.invaders.model.near_misses import find_near_misses
from game.shell.cli import main

WITH_NO_OBJECTS_OF_THEIR_OWN = "Entity Piece Effect Actor Body Shot Enemy Boss Giant"


class Careless(Invader):
    hitPoints = 3  # noqa: N815

    def Shoot(self):  # noqa: N802
        self.fire(45)


class Loud:
    def shoot(self):
        super().shoot()
        if self.age < 0:
            self.dive()


class Screamer(Loud, Invader):
    pass


class Broken(Invader):
    def shoot(self):
        self.fire(1 / 0)


class Stuck(Invader):
    def shoot(self):
        while True:
            pass


def open_classes(user, *custom, first=None):
    user.app.scenes.push(ClassesScene(user.app, custom, first))
    user.frames(2)
    return user.scene


def next_call(user):
    user.press("n")
    user.until(lambda: not user.scene.is_fast_forwarding, 0.1)
    return user.scene.call


def test_the_tree_has_every_entity_with_nothing_else_imported():
    program = (
        "import importlib, pkgutil, sys, game\n"
        "from game.classes.model.class_tree import ClassTree\n"
        "before = set(ClassTree().children)\n"
        "assert 'pygame' not in sys.modules\n"
        "for module in pkgutil.walk_packages(game.__path__, 'game.'):\n"
        "    if '.model.' in module.name: importlib.import_module(module.name)\n"
        "assert before == set(ClassTree().children) and len(before) > 70"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


def test_every_class_has_an_object_in_sight_and_a_call_whose_code_python_confirms(user):
    user.resize(800, 600)
    scene = open_classes(user)
    for kind in scene.tree.children:
        scene.choose(kind)
        user.frames(1, 0)
        entity = scene.live.followed
        is_only_a_base = kind.__name__ in WITH_NO_OBJECTS_OF_THEIR_OWN.split()
        assert isinstance(entity, kind) if is_only_a_base else type(entity) is kind
        assert scene.live.box.contains(scene.live.place_of(entity).centre), kind
        if not issubclass(kind, Piece):
            scene.run_to_call()
            user.app.has_time = lambda: True
            while scene.is_fast_forwarding:
                scene.update(0.1)
            call, inspection = scene.call, scene.inspection
            first = inspection.classes[inspection.look_up(call.name).used[0] - 1]
            assert getattr(call.entity, call.name).__func__ is vars(first)[call.name]
            assert inspection.find_columns_run(call) == inspection.look_up(call.name).used, kind
    assert sys.gettrace() is None


def test_it_tells_why_a_diver_aims(user):
    user.press("i")
    assert "It inherits shoot() from Sniper : “Aim a dart at the ship.”" in user.sees()
    call = next_call(user)
    user.wait(1)
    lines, first = inspect.getsourcelines(Sniper.shoot)
    assert (type(call.entity), call.lines) == (Diver, {Sniper: {first + len(lines) - 1}})
    said = user.sees()
    assert "The fleet called shoot(). Diver has no shoot(), so Sniper ’s version runs" in said
    assert "Sniper, in kinds.py" in said
    place_of = user.scene.table_panel.place_of
    tones = [user.pixels_of("yellow", user.scene.live.box) > 0]
    tones += (user.shows("yellow", place_of("shoot", column), reach=2) for column in (2, 3))
    assert tones == [True, True, False]
    steps = call.entity.world.steps
    user.wait(0.5)
    assert call.entity.world.steps == steps, "it has stopped"
    user.press("space")
    user.wait(0.5)
    assert call.entity.world.steps > steps
    assert "JUST NOW" not in user.sees()


def test_next_call_stays_with_one_object_until_it_dies(user):
    open_classes(user, first=Armoured)
    calls = [next_call(user)]
    while calls[-1].name != "destroyed":
        calls.append(next_call(user))
    assert len({call.entity for call in calls}) == 1
    assert [call.name for call in calls if call.name != "shoot"] == ["hurt", "hurt", "destroyed"]
    assert next_call(user).entity is not calls[0].entity


def test_the_mouse_chooses_objects_classes_names_and_code(user):
    user.app.change_setting(REDUCED_MOTION, True)
    scene = open_classes(user)
    assert not scene.moving
    armoured = next(each for each in scene.live.entities if type(each) is Armoured)
    user.click_at(scene.live.place_of(armoured).centre)
    assert (scene.inspection.kind, scene.live.followed) == (Armoured, armoured)
    user.click_at(scene.table_panel.place_of("hurt", 2))
    assert "Invader ’s hurt() is overridden. Armoured has its own hurt()" in user.sees()
    assert "Invader, in invader.py" in user.sees()
    user.click_at(scene.tree_panel.places[Piece].mid_left)
    knight = scene.tree.find("knight")
    user.click_at(scene.tree_panel.places[knight].centre)
    assert "AT REST" in user.sees()
    assert "Knight is a Piece." in user.sees()
    assert "Next call" not in user.sees()
    x, y = scene.tree_panel.places[Piece].mid_left
    user.click_at((x - 12, y))
    assert (scene.inspection.kind, knight in scene.tree_panel.places) == (Piece, False)


def test_the_arrows_walk_and_fold_the_tree(user):
    scene = open_classes(user, first=Entity)
    user.press("up", "down", "right", "down")
    assert scene.inspection.kind.__name__ == "Knight"
    user.press("left", "left", "down")
    assert list(scene.tree_panel.places)[:3] == [Entity, Piece, scene.inspection.kind]


def test_the_machinery_is_shown_on_request_and_scrolls(user):
    scene = open_classes(user)
    assert "join_fleet" not in scene.make_table().names
    user.press("a")
    assert {"join_fleet", "find_contact", "age"} <= set(scene.make_table().names)
    user.hover(scene.table_panel.box.centre)
    user.send(pygame.MOUSEWHEEL, y=-50)
    assert "hit_points" not in user.sees()
    user.press(".", ".")
    assert scene.table_panel.cell_at(scene.table_panel.place_of("hit_points", 0))
    assert "The object has its own hit_points: 1. That is the same as Invader ’s." in user.sees()


def test_a_students_classes_are_in_the_tree_with_their_near_misses(scripted, capsys):
    seen = []

    def play(app):
        seen.append([toast.text for toast in app.toasts.waiting])
        yield "i"
        yield None
        scene = app.scenes.top
        seen.extend([scene.inspection.kind, set(scene.tree.custom), scene.make_table().flagged])
        seen.append(scene.make_card().page.lines[0])

    scripted(play)
    OopyInvaders(invaders=[Careless, Screamer]).run()
    misses = [
        "Careless has hitPoints, which the game never reads. The right name is hit_points.",
        "Careless has Shoot(), which the game never calls. The right name is shoot().",
    ]
    assert seen.pop(0) == [f"{misses[0]} Classes shows 1 more."]
    assert seen == [Careless, {Careless, Screamer}, {"hitPoints", "Shoot"}, misses[0]]
    assert capsys.readouterr().err.splitlines() == misses


@pytest.mark.parametrize(
    ("body", "misses"),
    [
        ("def _init_(self): pass", {"_init_": "__init__"}),
        ("def destroy(self): pass", {"destroy": "destroyed"}),
        ("def act(self): self.hitpoints = self.hitpoints + 1", {"hitpoints": "hit_points"}),
        ("point, Sprite = 5, '#'", {"point": "points", "Sprite": "sprite"}),
        ("color = 'red'", {}),
        ("def shot(self): pass\n def act(self): self.shot()", {}),
        ("def shoot2(self): pass\n def shoot(self): pass", {}),
        ("shots = 3\n def hurt(self): self.point = self.point + 1", {}),
    ],
)
def test_what_counts_as_a_near_miss(body, misses):
    names = {"Invader": Invader}
    exec(f"class Mine(Invader):\n {body}", names)
    assert {miss.written: miss.meant for miss in find_near_misses(names["Mine"])} == misses


def test_a_mixin_has_a_column_and_only_the_lines_that_ran_are_lit(user):
    open_classes(user, Screamer)
    call = next_call(user)
    first = inspect.getsourcelines(Loud.shoot)[1]
    assert call.lines[Loud] == {first + 1, first + 2}
    assert "so Loud ’s version runs. It goes on with super() to Invader ’s." in user.sees()
    assert "yours" in user.sees()


def test_a_class_with_no_source_is_still_shown(user):
    open_classes(user, type("Typed", (Invader,), {"__module__": "nowhere", "hurt": lambda self: 0}))
    assert "Python has no source for this class" in user.sees()
    assert next_call(user).name == "shoot"


@pytest.mark.parametrize(
    ("kind", "words"), [(Broken, "ZeroDivisionError"), (Stuck, "never returned")]
)
def test_an_error_in_a_students_class_stops_only_that_class(user, kind, words):
    scene = open_classes(user, kind)
    next_call(user)
    assert words in user.sees()
    assert f"{kind.__name__}, in test_screen.py" in user.sees()
    assert user.pixels_of("red", user.app.canvas().box.cut_right(600)[0]), "its line has a cross"
    assert sys.gettrace() is None
    user.press("down")
    assert scene.inspection.kind is not kind
    assert next_call(user)


def test_the_command_opens_at_a_class(scripted, capsys):
    seen = []
    scripted(lambda app: iter([seen.append(app.scenes.top.inspection.kind.__name__)]))
    assert [main(["classes"]), main(["Classes", "lifepod"]), main(["classes", "Divr"])] == [0, 0, 2]
    assert seen == ["Diver", "LifePod"]
    assert capsys.readouterr().err == "oopy: there is no class called 'Divr': did you mean Diver?\n"


def test_its_games_are_not_counted_and_another_programs_classes_are_left_out(user):
    before = OopyInvaders.totalGamesPlayed
    user.press("1", "i")
    next_call(user)
    assert OopyInvaders.totalGamesPlayed == before
    assert Careless not in ClassTree().children


def test_when_its_last_object_dies_it_waits_for_another_and_takes_no_subclass(user):
    scene = open_classes(user, first=Sniper)
    for entity in scene.live.entities:
        entity.alive = type(entity) is not Sniper
    assert type(next_call(user).entity) is scene.inspection.kind is Sniper
