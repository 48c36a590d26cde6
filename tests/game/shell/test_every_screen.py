"""Layout, contrast and reach, on every screen and dialog."""

from functools import partial
from itertools import combinations

import pygame
import pytest

from game.engine.storage.settings import LIGHT_THEME, REDUCED_MOTION
from game.engine.ui import actions
from game.engine.ui.actions import Press
from game.engine.ui.geometry import Box
from game.invaders.model.checkpoint import ENDING, Checkpoint, Pilot
from game.invaders.saves import PROGRESS, Progress
from solvers.rectangula.solve import solveRectangula
from tests.checkers import contrast
from tests.monkey import Monkey

HARD = "10x10:b4f12a4c6g8b3d2h8e3_9g4g9n9c12c3g4e"
ROUTE = """ | f1 | escape r | escape o | escape p
    | escape w | SUBSETS b | h | a | f1 | escape n n | escape g | escape f
    | escape escape PUPPY | escape escape i | CALL | a | f1 | escape up up up up up | l | 1 CALL
    | escape escape 1 | f1 | escape o | GUIDE | escape escape s | escape return | p
    | p UPGRADE | 1 ENDING | return | FLY_ON 1 LOSE
    | escape RUNS | escape escape 2 | f1 | escape n | escape ctrl+p | escape r | escape SEVERAL
    | escape c | escape a | escape return h | escape
    HARD h | h | WHAT_IF | . | escape space right down | space c | p | o right
    | escape l | escape WIN | e | KEYPAD | escape escape s home right right right | n c | end
    | v right | escape escape escape | escape 3 | n | SHAPES | escape n HOLES | escape a
    | escape p | escape e | escape return | escape a LEVEL s | s end h | escape 3
    | escape escape escape tour h | h | escape escape escape 4 | 7 c h | a
    | escape n | PILES h h | .
    | s home right right right | escape n SMALL s end"""


def tour(user):
    """Visit each screen, and pause there."""
    for leg in ROUTE.split("|"):
        for step in leg.split():
            if step == "LOSE":
                world = user.scene.world
                world.players[0].score.points, world.players[0].lives = 1_234_560, 1
                world.players[0].ship.die(world)
                user.until(lambda: user.where == "ResultsDialog", 0.25)
            elif step == "UPGRADE":
                user.scene.world._prepare(3)
                user.frames(3)
            elif step == "ENDING":
                user.scene.world._prepare(6, ENDING)
                user.frames(22, 0.25)
            elif step == "FLY_ON":
                user.frames(3, 0.25)
                user.click("Fly on")
            elif step in ("SHAPES", "HOLES"):
                user.click("Pick a shape" if step == "SHAPES" else "Paint holes")
            elif step in ("SUBSETS", "GUIDE"):
                user.click("Subsets" if step == "SUBSETS" else "The invaders")
                user.settle()
            elif step == "PUPPY":
                user.click("A puppy speaks")
                user.press("home", *["right"] * 11)
            elif step == "CALL":
                user.press("n")
                user.until(lambda: user.scene.call, 0.1)
            elif step == "HARD":
                user.send(pygame.DROPTEXT, text=HARD)
            elif step == "SEVERAL":
                user.send(pygame.DROPTEXT, text=f"{HARD}\n3x2:2c4a\n" * 5)
            elif step == "RUNS":
                run = Checkpoint("normal", 1, 24, (Pilot(1_234_560, 3),) * 2)
                user.app.store.change(PROGRESS, partial(Progress.keep, game="other", run=run))
                user.scene.on_top()
                user.press("r")
            elif step == "WHAT_IF":
                while "If it goes" not in user.sees():
                    user.press("h")
            elif step == "KEYPAD":
                user.pad(0)
            elif step == "LEVEL":
                user.click("Level 25")
            elif step == "WIN":
                user.scene.keep(*solveRectangula(user.scene.attempt.board.to_grid())[1:])
                user.press(*"hhh")
                user.wait(1.2)
            elif step == "SMALL":
                user.click("preset", across=0.6)
                user.click("Start")
            elif step == "PILES":
                user.click("preset", across=0.9)
                user.click("misere", across=0.9)
                for field in user.scene.piles:
                    field.value = 8
                user.scene.limited = True
                user.click("Start")
            else:
                user.press(step)
        user.app.toasts.waiting.clear()
        user.send(pygame.WINDOWLEAVE)  # a pointer left over a tree would open a callout on top
        user.until(lambda: user.where != "SearchScene" or not user.scene.playback.racing_to_end)
        user.frames(2, 0.2)
        yield f"{user.where} after {leg!r}"


def overlap(a, b):
    return min(a.right, b.right) - max(a.x, b.x) > 1 and min(a.bottom, b.bottom) - max(a.y, b.y) > 1


def written(user):
    """The box of each text that is not clipped, and the contrast of each with what it is on."""
    boxes, ratios = [], {}

    def note(canvas, text, arguments, write):
        (x, y), style, paint, align, *_ = *arguments, *(None, "ink", 0)[len(arguments) - 1 :]
        point = round((x + 3 - 6 * align) * canvas.scale), round(y * canvas.scale)
        clip = canvas.surface.get_clip()
        if text and clip.collidepoint(point):
            ratios[text] = contrast(canvas.colour(paint), canvas.surface.get_at(point))
        width = write()
        if width and clip == pygame.display.get_surface().get_rect():
            height = 0.7 * (style.size if style else 17)
            boxes.append((text, Box(x - align * width, y - height / 2, width, height)))
        return width

    user.watch_text(note)
    return boxes, ratios


@pytest.mark.parametrize(
    ("size", "light"),
    # The last is laid out as 4K is.
    [
        ((800, 600), True),
        pytest.param((800, 1400), False, marks=pytest.mark.slow),
        pytest.param((2400, 600), True, marks=pytest.mark.slow),
        ((1422, 800), False),
    ],
    ids=["small", "tall", "wide", "16by9"],
)
def test_all_can_be_read_reached_and_explained(user, size, light):
    user.resize(*size)
    user.app.change_setting(LIGHT_THEME, light)
    user.app.change_setting(REDUCED_MOTION, True)
    measured, visited = 0, set()
    for screen in tour(user):
        visited.add(user.where)
        texts, ratios = written(user)
        measured += len(ratios)
        assert {text: ratio for text, ratio in ratios.items() if ratio < 4.5} == {}, screen
        window = user.app.canvas().box
        widgets = [(widget.name, widget.box) for widget in user.scene.form.widgets]
        for name, box in texts + widgets:
            assert window.contains(box[:2]), (screen, name)
            assert window.contains((box.right - 1, box.bottom - 1)), (screen, name)
        if "space right down" not in screen:  # a drag's label floats over whatever is there
            for (first, a), (second, b) in (*combinations(texts, 2), *combinations(widgets, 2)):
                assert not overlap(a, b), (screen, first, second)
        if size == (800, 600):
            check_tab_and_f1(user, screen)
    assert measured > 1000
    assert len(visited) >= 34, sorted(visited)


def check_tab_and_f1(user, screen):
    form, where = user.scene.form, user.where
    focus, reached = form.focus, set()
    for _ in form.widgets:
        form.handle(Press(actions.NEXT_WIDGET))
        reached.add(form.focus)
    assert reached == {widget.name for widget in form.widgets}, screen
    form.focus = focus
    assert user.scene.help or where.endswith("Dialog"), "else F1 tells of the screen under it"
    if where != "HelpDialog":
        user.press("f1")
        assert "HOW IT WORKS" in user.sees(), screen
        user.press("escape")
        assert user.where == where


@pytest.mark.parametrize(
    "keys",
    [
        "",
        "1",
        "1 return p",
        "2",
        "2 n",
        "board h h h l",
        "board p",
        "3 n",
        "4 n",
        "o",
        "2 c",
        "3 a",
    ],
)
def test_a_gamepads_arrows_reach_everything_in_the_menus(user, keys):
    user.frames(6)
    user.press(*keys.split())
    form = user.scene.form
    names = {widget.name for widget in form.widgets}
    reached, waiting = set(), [form.focus]
    while waiting:
        name = waiting.pop()
        reached.add(name)
        for arrow in ("up", "down") + ("left", "right") * (not user.widget(name).owns_sideways):
            form.focus = name
            form.handle(Press(None, spellings=(arrow,)).resolve(()))
            waiting += {form.focus} - reached
    assert reached == names


@pytest.mark.slow
def test_random_input_breaks_nothing(user):
    monkey = Monkey(user, seed=2)
    for keys in (
        "1 return",
        "1 return p",
        "2",
        "2 return",
        "board",
        "2 e",
        "board s",
        "3 return",
        "tour",
        "tour 3",
        "4 return",
        "sticks",
        "sticks s",
        "i",
    ):
        user.app.scenes.close_all()
        user.open_home()
        user.press(*keys.split())
        monkey.run(400)
    user.restart()
    user.frames(6)
    assert len(monkey.visited) >= 14
    assert not list(user.folder.glob("*damaged*"))
