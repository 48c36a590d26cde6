"""Journeys through the campaign, its picture, its music, and a student's own invader."""

import io
import operator
import re
import sys
from array import array
from itertools import product
from statistics import mean

import pygame
import pytest

from assets.sound import synthesiser
from assets.sound.scores import PARTS, make_tones, measure_seconds
from game import Invader, OopyInvaders
from game.engine import content
from game.engine.content import read_asset_tables
from game.engine.storage.settings import REDUCED_MOTION
from game.engine.storage.store import Store
from game.engine.ui.theme import DARK
from game.invaders.content import load_sprites
from game.invaders.custom import check_kinds, design_with
from game.invaders.guard import Guard
from game.invaders.model.checkpoint import Checkpoint, Pilot
from game.invaders.model.enemy import find_targets
from game.invaders.model.upgrades import UPGRADES
from game.invaders.saves import PROGRESS, SCORES, HighScore, Scores
from game.invaders.ui import backdrop, pixel_art
from game.invaders.ui.hooks import GameHooks
from game.invaders.ui.pixel_canvas import PixelCanvas
from game.invaders.ui.title import TitleScene
from game.shell.cli import main
from tests.checkers import contrast, luminance
from tests.game.invaders.arena import DESIGN, arena, one, run, shoot
from tests.user import post

SCORES_IN_TEXT = read_asset_tables("invaders", "music.toml")


def win_the_wave(user):
    world = user.scene.world
    wave = world.wave_number

    def is_won():
        for enemy in find_targets(world):
            enemy.take_hit(one(world).ship, world, 999)
        return world.wave_number != wave or user.where != "CampaignScene"

    user.until(is_won, 0.08)
    user.frames(2)


def test_an_upgrade_is_chosen_and_a_run_resumes_at_the_start_of_its_wave(user):
    user.press("1", "return")
    for _ in range(2):
        win_the_wave(user)
    user.press("space")
    user.click("UPGRADE_1")
    assert user.where == "UpgradeDialog", "Fire is not a choice at first"
    chosen = user.scene.lines[2].name
    user.press("3")
    points = user.scene.world.points
    one(user.scene.world).score.points += 5
    user.restart()
    user.frames(6)
    assert "resume at wave 3" in user.sees()
    user.press("1", "return")
    world = user.scene.world
    assert world.points == points
    assert [each.name for each in one(world).upgrades] == [chosen]
    user.press("p")
    assert [
        score.points for score in user.app.store.load(SCORES).table(("campaign", "normal", 1))
    ] == [points + 5]


def saved_runs(user, number):
    runs = {f"run {n}": Checkpoint("easy", n, 2, (Pilot(n, 3),)) for n in range(number)}
    for game, saved in runs.items():
        user.app.store.change(PROGRESS, lambda progress, a=(game, saved): progress.keep(*a))
    return runs


def test_practice_costs_no_run_and_leaves_none_until_a_wave_is_won(user):
    runs = saved_runs(user, 9)
    user.app.store.change(PROGRESS, lambda progress: progress.reach(7))
    user.press("1")
    for _ in range(6):
        user.press("s")
        user.click("wave 5")
        user.frames(3)
        user.app.scenes.close_all()
        user.open_home()
        user.press("1")
    assert user.app.store.load(PROGRESS).runs == runs


def test_a_run_is_deleted_by_the_player_at_the_second_press(user):
    runs = saved_runs(user, 10)
    user.press("1", "r")
    user.click("page")
    user.click("delete run 0")
    assert user.app.store.load(PROGRESS).runs == runs
    user.click("delete run 0")
    assert list(user.app.store.load(PROGRESS).runs) == list(runs)[1:]


def test_a_score_below_the_best_ten_is_kept():
    scores = Scores()
    for points in range(12):
        scores.enter(("classic", "easy", 1), HighScore(points, 1, "YOU", str(points)))
    assert len(SCORES.from_json(SCORES.to_json(scores), None).tables["classic", "easy", 1]) == 12
    assert [score.points for score in scores.table(("classic", "easy", 1))] == list(
        range(11, 1, -1)
    )


def test_only_a_sector_that_has_been_reached_is_offered(user):
    user.app.store.change(PROGRESS, lambda progress: progress.reach(7))
    user.press("1", "s")
    assert [w.name for w in user.scene.form.widgets][:-1] == [
        "wave 1",
        "wave 5",
        "wave 6",
        "wave 10",
    ]
    user.click("wave 5")
    user.press("1")
    user.frames(3)
    assert pygame.mixer.music.get_busy()
    assert type(user.scene.world.boss).__name__ == "Gatekeeper"
    assert user.app.audio._track == ("invaders", "boss")


def test_two_ships_on_one_keyboard_or_two_pads(user):
    user.press("1", "o", "right", "escape")
    user.press("c")
    first, second = ships = user.scene.world.ships

    def moved(act):
        before = [ship.x for ship in ships]
        act()
        return [ship.x != x for ship, x in zip(ships, before, strict=True)]

    assert moved(lambda: user.press("a")) == [True, False]
    assert moved(lambda: user.press("left")) == [False, True]
    user.until(lambda: user.scene.world.fighting, 0.08)
    user.press("return")
    assert len(first.volleys) == 0
    assert len(second.volleys) == 1
    post(pygame.JOYBUTTONDOWN, button=0, instance_id=8)
    assert moved(lambda: user.send(pygame.JOYAXISMOTION, axis=0, value=1, instance_id=3)) == [
        True,
        False,
    ]


def test_every_enemy_shot_stands_out_from_every_backdrop(user):
    behind = {backdrop.FAR_STAR, backdrop.NEAR_STAR}
    for sector, layer in product(DESIGN.sectors, ("sky", "planet", "drift", "land")):
        pixels = pygame.image.tobytes(
            pixel_art.load_picture(user.app.surfaces, f"{sector.key}_{layer}"), "RGBA"
        )
        behind |= {tuple(dot.to_bytes(4, sys.byteorder)) for dot in set(array("I", pixels))}
    brightest = max(behind, key=luminance)
    for name, tone in {
        "bolt": "yellow",
        "weaver": "magenta",
        "dart": "red",
        "orb": "red",
        "shell": "yellow",
    }.items():
        for drawing in load_sprites()[name]:
            lit = [
                DARK[pixel_art.FIXED_DOTS.get(dot, tone)]
                for dot in "".join(drawing)
                if dot not in ".k"
            ]
            average = [mean(colour[part] for colour in lit) for part in range(3)]
            assert (contrast(average, brightest) >= 3, len(lit) >= 12) == (True, True), name


@pytest.mark.parametrize("name", SCORES_IN_TEXT)
def test_music_has_all_its_parts_and_its_file_is_as_long_as_its_score(name, user):
    score = SCORES_IN_TEXT[name]
    assert all(len({tone.pitch for tone in make_tones(score, part)}) > 2 for part in PARTS)
    track = pygame.mixer.Sound(file=io.BytesIO(content.music("invaders", name)))
    assert track.get_length() == pytest.approx(measure_seconds(score), abs=0.02)
    assert 6000 < max(array("h", track.get_raw())) < 0.6 * 2**15  # room for the effects


def test_a_note_has_its_pitch():
    score = {"tempo": 240, "order": "a", "lead": "saw", "a": {"chords": "C", "lead": "a4"}}
    alone = synthesiser.mix(make_tones(score, "lead"))[: synthesiser.RATE // 8]
    likeness = {lag: sum(map(operator.mul, alone, alone[lag:])) for lag in range(20, 90)}
    assert synthesiser.RATE / max(likeness, key=likeness.get) == pytest.approx(440, abs=10)


class Healer(Invader):
    points, hit_points = 70, 2
    sprite = """
        ..#..
        #####
        ..#..
    """

    def act(self):
        if self.age % 200 == 0:
            self.heal()


def test_a_students_invader_has_its_points_and_its_behaviour():
    world = arena("g", design=DESIGN._replace(custom=check_kinds([Healer])))
    shoot(world)
    assert world.fleet.invaders[0].hit_points == 1
    run(world, 50)
    assert world.fleet.invaders[0].hit_points == 2
    shoot(world)
    shoot(world)
    assert world.points == 70


class Clumsy(Healer):
    def act(self):
        self.nothing += 1


class Stubborn(Invader):
    def act(self):
        while True:
            pass


class Selfless(Invader):
    def act():
        pass


class Hasty(Invader):
    def act(self):
        self.fier()


class Forgetful(Invader):
    def __init__(self):
        self.mood = "calm"


@pytest.mark.parametrize(
    ("kind", "words"),
    [
        (Clumsy, r"AttributeError.*\.py, line \d+, in act self.nothing \+= 1"),
        (Stubborn, "never returned"),
        (Forgetful, r"line \d+, in __init__ .*super"),
        (Selfless, r"line \d+, in act .*def act\(self\):"),
        (Hasty, "Did you mean fire"),
    ],
)
@pytest.mark.parametrize("key", ["return", "c"])
def test_an_error_in_a_students_class_shows_its_message_and_line(user, kind, words, key):
    user.app.scenes.push(
        TitleScene(user.app, GameHooks(lambda: None, print, custom=check_kinds([kind])))
    )
    user.settle()
    user.press(key)
    user.until(lambda: user.where == "CustomErrorDialog", 0.08)
    assert re.search(words, user.sees())
    user.press("escape")
    assert user.where == "TitleScene"
    assert user.app.store.load(SCORES).tables == {}


@pytest.mark.parametrize(
    ("invaders", "cause"),
    [
        (Healer, "a list"),
        ([Healer()], "no brackets"),
        ([int], "subclass"),
        ([type("Wide", (Invader,), {"sprite": "#" * 40})], "over the limit"),
        ([type("Odd", (Invader,), {"points": "many"})], "Odd.points"),
    ],
)
def test_a_class_that_cannot_work_is_refused_at_once(invaders, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        OopyInvaders(invaders=invaders)


def test_a_pairs_game_over_says_whose_accuracy_is_whose(user):
    user.press("1", "o", "right", "escape")
    user.click("Play")
    for player, hits in zip(user.scene.world.players, (1, 3), strict=True):
        player.score.hits, player.score.misses, player.lives = hits, 4 - hits, 1
        player.ship.die(user.scene.world)
    user.until(lambda: user.where == "ResultsDialog", 0.08)
    assert "1UP 25% 2UP 75%" in user.sees()


def test_a_resumed_run_that_ends_on_0_can_sign_the_score_that_it_had_before(user):
    user.press("1", "return")
    one(user.scene.world).score.points = 150
    user.press("p")
    assert "If you leave, this wave starts again" in user.sees()
    user.click("Leave the game")
    user.press("return")
    world = user.scene.world
    one(world).lives = 1
    one(world).ship.die(world)
    user.until(lambda: user.where == "ResultsDialog", 0.25)
    user.wait(2)
    assert "You had 150 before you resumed" in user.sees()
    heights = {}
    user.watch_text(lambda canvas, text, at, write: heights.update({text: at[0][1]}) or write())
    (note,) = [y for text, y in heights.items() if text.startswith("Continue keeps")]
    assert note > user.scene.initials.box.bottom + 10
    user.press("a", "b", "c", "return")
    (score,) = user.app.store.load(SCORES).table(("campaign", "normal", 1))
    assert (score.points, score.initials) == (150, "ABC")


def test_two_windows_that_resume_one_run_each_keep_their_own(user):
    user.press("1", "return")
    win_the_wave(user)
    user.app.store.flush()
    other, game = Store(user.folder), user.scene.game_id
    further = user.scene.world.checkpoint._replace(wave=9)
    other.change(PROGRESS, lambda progress: progress.keep(game, further))
    other.flush()
    win_the_wave(user)
    user.press("3")
    user.restart()
    assert sorted(run.wave for run in user.app.store.load(PROGRESS).runs.values()) == [3, 9]


def test_a_saved_run_remembers_its_retries(user):
    user.press("1", "return")
    run = user.scene.world.checkpoint._replace(retries=2)
    user.app.store.change(PROGRESS, lambda progress: progress.keep("other", run))
    user.restart()
    assert user.app.store.load(PROGRESS).runs["other"] == run


def test_every_upgrades_text_fits_its_card_in_the_smallest_window(user, monkeypatch):
    user.resize(800, 600)
    user.press("1", "return")
    win_the_wave(user)
    win_the_wave(user)
    spare, draw_paragraph = {}, PixelCanvas.draw_paragraph

    def measured(canvas, text, box, style, paint):
        spare[text] = box.h - len(canvas.wrap(text, box.w, style)) * style.line_height
        return draw_paragraph(canvas, text, box, style, paint)

    monkeypatch.setattr(PixelCanvas, "draw_paragraph", measured)
    for line, level in product(UPGRADES.values(), (1, 2, 3)):
        user.scene.faces = [face._replace(upgrade=line(level)) for face in user.scene.faces]
        user.sees()
    assert len(spare) > 3 * len(UPGRADES)
    assert [text for text, room in spare.items() if room < 0 and "pauses" not in text] == []


def test_all_eight_upgrades_of_the_last_sector_can_be_chosen(scripted):
    levels = []

    def choose_with_space(app):
        for _ in range(8):
            yield from [None] * 12
            yield "space"
        yield from [None] * 3
        levels.extend(each.level for each in one(app.scenes.top.world).upgrades)

    scripted(choose_with_space)
    assert main(["invaders", "--sector", "5", "--seed", "1000"]) == 0
    assert (sum(levels), max(levels)) == (8, 3)


def test_the_mouse_alone_flies_a_ship_until_a_key_takes_over(user):
    user.click("invaders")
    user.click("Play")
    world, (x, y) = user.scene.world, user.app.canvas().box.centre
    ship = one(world).ship
    user.mouse(pygame.MOUSEMOTION, (x + 150, y))
    user.until(lambda: world.fighting)
    assert (ship.x, ship.volleys) == (130, []), "a mouse that is only nudged does nothing"
    user.click_at((x + 150, y))
    user.wait(0.7)
    assert round(ship.x, -1) == 180
    assert len(ship.volleys) + world.points > 0
    user.hold("left")
    user.wait(0.5)
    user.release("left")
    user.wait(0.7)
    assert ship.x < 150


def test_american_spellings_in_a_students_invader():
    for color, colour in (("red", "red"), ((1, 2, 3), "cyan")):
        kinds = check_kinds([type("Mine", (Invader,), {"color": color})])
        assert arena("g", design=DESIGN._replace(custom=kinds)).fleet.invaders[0].colour == colour
    error = Guard(check_kinds([Invader])).run(lambda: Invader().neighbors())
    assert error.message.endswith("Did you mean neighbours?")


class Moody(Invader):
    mood = "red"

    def __init__(self):
        super().__init__()
        self.hit_points, self.colour, self.sprite = 3, "green", "###"

    def hurt(self):
        self.colour, self.sprite, self.points = self.mood, "#.#", 99


def test_what_a_student_sets_in_a_method_holds_and_is_checked():
    world = arena("g", design=design_with([Moody]))
    (invader,) = world.fleet.invaders
    assert (invader.look.colour, invader.look.name) == ("green", "###")
    shoot(world)
    assert (invader.look.colour, invader.look.name, invader.points) == ("red", "#.#", 99)
    invader.mood = "purple"
    assert "Moody.colour must be" in Guard([Moody]).run(lambda: shoot(world)).message


def test_only_the_player_whose_turn_it_is_chooses_and_either_can_pause(user):
    user.press("1", "o", "right", "escape", "return")
    first, second = user.scene.world.players
    user.scene.world._prepare(3)
    user.wait(0.8)
    user.press("return", "p")
    assert (user.where, first.upgrades) == ("PauseDialog", [])
    user.press("p")
    user.wait(0.8)
    wanted = user.scene.lines[0]
    user.press("a", "space")
    user.wait(0.8)
    user.press("space", "1")
    assert ([type(each) for each in first.upgrades], second.upgrades) == ([wanted], [])
    user.press("return")
    assert len(second.upgrades) == 1


def test_hammering_fire_does_not_skip_the_game_over(user):
    user.press("1", "return")
    one(user.scene.world).lives = 1
    one(user.scene.world).ship.die(user.scene.world)
    user.until(lambda: user.where == "ResultsDialog", 0.08)
    for _ in range(8):
        user.press("return")
        user.wait(0.24)
    assert user.where == "ResultsDialog"


def test_a_ship_is_earned_by_beating_a_giant(user):
    user.press("1", "right")
    assert "Beat The Gatekeeper" in user.sees()
    user.press("return")
    assert one(user.scene.world).ship.name == "arrow"
    user.app.store.change(PROGRESS, lambda progress: progress.reach(6))
    user.restart()
    user.press("1", "right", "return")
    ship = one(user.scene.world).ship
    user.until(lambda: user.scene.world.fighting, 0.08)
    user.press("s")
    assert (ship.name, ship.dash_left > 0) == ("wasp", True)


def test_the_daily_run_is_the_same_all_day_and_has_its_own_best(user):
    user.press("1", "d")
    seed = user.scene.world.checkpoint.seed
    one(user.scene.world).score.points = 450
    user.restart()
    user.press("1")
    assert "Today 450" in user.sees()
    assert "Best" not in user.sees()
    user.press("d")
    assert user.scene.world.checkpoint.seed == seed != user.seed


@pytest.mark.parametrize("is_calm", [False, True])
def test_a_lost_ship_freezes_the_game_for_a_moment_unless_motion_is_reduced(user, is_calm):
    user.app.change_setting(REDUCED_MOTION, is_calm)
    user.press("1", "return")
    world = user.scene.world
    one(world).ship.die(world)
    before = world.steps
    user.frames(12)
    assert (world.steps - before > 10) == is_calm
