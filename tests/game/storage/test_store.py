import errno
import json
import os
import shutil
import subprocess
import sys
from datetime import date
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.engine.storage import store as store_module
from game.engine.storage.document import DAMAGE, NewerVersionError
from game.engine.storage.migrations import FORMER_FILES
from game.engine.storage.settings import (
    FULL_SCREEN,
    LIGHT_THEME,
    MUTED,
    REDUCED_MOTION,
    SETTINGS,
    VISITED,
    VOLUME,
    Settings,
)
from game.engine.storage.store import Store
from game.invaders.model.checkpoint import Checkpoint, Pilot
from game.invaders.saves import DIFFICULTY, INITIALS, KEYS, PROGRESS, SCORES, HighScore, TableKey
from game.knight import saves as knight_saves
from game.knight.saves import ONWARD_COUNTS, TOURS
from game.knight.saves import RECORDS as TOURED
from game.nim import saves as nim_saves
from game.nim.model.attempt import NimAttempt, Setup
from game.nim.saves import NIM_GAMES, RECORDS
from game.puzzle.shelf import Shelf
from game.rectangula import saves as rectangula_saves
from game.rectangula.daily import DAYS, DayResult
from game.rectangula.saves import DRAFTS, PUZZLES
from game.rectangula.saves import RECORDS as TIMES

SAMPLES = Path(__file__).parent / "version_1"

EASY = TableKey("classic", "easy", 1)
SHELVES = [PUZZLES, DRAFTS, TOURS, NIM_GAMES]
DOCUMENTS = [
    *(form.document for form in SHELVES),
    *(each.STARS for each in (knight_saves, nim_saves, rectangula_saves)),
    *(SETTINGS, SCORES, PROGRESS, TIMES, TOURED, RECORDS, DAYS),
]
each_document = pytest.mark.parametrize("document", DOCUMENTS, ids=lambda d: d.file_name)


def written_again(folder):
    """Have every document written as this version writes it."""
    store = Store(folder)
    for document in DOCUMENTS:
        store.change(document, lambda value: None)
    store.flush()
    assert store.notices == []
    return folder


@pytest.fixture
def old_saves(home):
    return shutil.copytree(SAMPLES, home)


@pytest.fixture
def saves(old_saves):
    """Version 1's, and a sample of each document that has come since."""
    for document in DOCUMENTS:
        if not (old_saves / f"{FORMER_FILES.get(document.name, document.name)}.json").exists():
            shutil.copy(SAMPLES.with_name("version_2") / document.file_name, old_saves)
    return written_again(old_saves)


def sample(name):
    return json.loads((SAMPLES / f"{name}.json").read_text())


def enter(store, points):
    store.change(
        SCORES, lambda scores: scores.enter(EASY, HighScore(points, 1, "AAA", str(points)))
    )


def points_in(folder):
    return [score.points for score in Store(folder).load(SCORES).table(EASY)]


@pytest.mark.parametrize("rewritten", [False, True])
@pytest.mark.parametrize("form", SHELVES, ids=lambda form: form.document.name)
def test_every_attempt_of_version_1_opens_whole(old_saves, form, rewritten):
    store = Store(written_again(old_saves) if rewritten else old_saves)
    shelf, old = Shelf(store, form), sample(form.document.name)
    assert next(iter(shelf.slots())) == "current"
    assert set(shelf.slots()) == set(old) - {"version"}
    for place in shelf.slots():
        attempt = shelf.take(place)
        names = ("changes", "cursor", "hints", "counted", "seconds")
        now = form.dump_puzzle(attempt) | {name: getattr(attempt, name) for name in names}
        assert json.loads(json.dumps(now)) == {"seconds": 0} | old[place]
    assert len(shelf.slots()) == len(old) - 1
    assert store.notices == []


@pytest.mark.parametrize("rewritten", [False, True])
def test_the_records_and_settings_of_version_1_open_whole(old_saves, rewritten):
    store = Store(written_again(old_saves) if rewritten else old_saves)
    assert store.load(TIMES).times == {"7x7 easy": 61.5, "7x7 easy hinted": 30.0}
    assert store.load(TOURED).tours == ["5x5 open"]
    assert store.load(RECORDS).games == {"perfect": (1, 2)}
    assert store.load(SCORES).tables == {
        ("classic", "normal", 1): [tuple(score) for score in sample("scores")["tables"]["normal"]]
    }
    stored = sample("settings")
    del stored["knight_mode"]  # the knight's front page has no modes to choose between
    stored["keys"]["special"] = [22, "S"]
    settings = {setting.name: Settings(store)[setting] for setting in EVERY_SETTING}
    assert json.loads(json.dumps({"version": 1, **settings})) == stored
    assert store.notices == []


@each_document
def test_the_frozen_samples_of_version_3_open_whole(document):
    text = (SAMPLES.with_name("version_3") / document.file_name).read_text()
    old, new = json.loads(text), json.loads(document.to_json(document.from_json(text, None)))
    if document is PROGRESS:
        assert [run.pop() for run in new["runs"].values()] == [""], "it has no interlude"
    assert new | {"version": old["version"]} == old


@each_document
def test_the_frozen_samples_of_version_2_open_whole(document):
    text = (SAMPLES.with_name("version_2") / document.file_name).read_text()
    old, new = json.loads(text), json.loads(document.to_json(document.from_json(text, None)))
    for slot in new.get("attempts", {}).values():
        slot["puzzle"], slot["history"] = json.loads(slot["puzzle"]), json.loads(slot["history"])
        assert slot["history"].pop("took_back") is False
        assert slot.pop("was_told") is (slot["hints"] > 0)
    if document is SCORES:
        new["tables"] = {"normal": new["tables"].pop("classic normal 1"), **new["tables"]}
    if document is PROGRESS:
        (run,), (was,) = new["runs"].values(), old["runs"].values()
        assert [run.pop(), run.pop()] == ["", ""], "it has no interlude and no day"
        assert [pilot[2] for pilot in run[3]] == [["lance", "engine"], []]
        run[3] = [[*now[:2], then[2]] for now, then in zip(run[3], was[3], strict=True)]
    if document is TIMES:
        assert new["solved"].pop("7x7 easy hinted") == 1
    assert new | {"version": old["version"]} == old


def test_puzzles_are_replayed_through_their_rules(saves):
    store = Store(saves)
    assert Shelf(store, PUZZLES).open_latest(None).boxes == ((0, 0, 1, 2),)
    assert Shelf(store, TOURS).open_latest(None).path == ((1, 0), (2, 2))
    assert Shelf(store, NIM_GAMES).open_latest(None).piles == (3, 1)


def test_damage_to_one_games_old_records_spares_the_others(old_saves):
    path = old_saves / "records.json"
    path.write_text(damaged := path.read_text().replace("61.5", "-1"))
    for notices in (1, 0):
        store = Store(old_saves)
        assert store.load(TIMES).times == {}
        assert store.load(TOURED).tours == ["5x5 open"]
        store.flush()
        assert len(store.notices) == notices
        assert path.read_text() == damaged


EVERY_SETTING = [
    VOLUME, MUTED, FULL_SCREEN, LIGHT_THEME, REDUCED_MOTION, VISITED, ONWARD_COUNTS,
    DIFFICULTY, INITIALS, KEYS,
]  # fmt: skip


@pytest.mark.parametrize("spoiled", EVERY_SETTING, ids=lambda setting: setting.name)
@pytest.mark.parametrize("junk", ['"loud"', "-7", "[[]]", "null", "oops", ""])
def test_one_bad_setting_resets_only_that_one(old_saves, spoiled, junk):
    before = {setting: Settings(Store(old_saves))[setting] for setting in EVERY_SETTING}
    text = json.dumps(sample("settings") | {spoiled.name: "JUNK"}).replace('"JUNK"', junk)
    (old_saves / "settings.json").write_text(text)
    for notices in (1, 0):
        store = Store(old_saves)
        after = {setting: Settings(store)[setting] for setting in EVERY_SETTING}
        assert after == before | {spoiled: spoiled.usual}
        assert len(store.notices) == notices
        store.flush()


@each_document
@pytest.mark.parametrize(
    "damage",
    [b"", b'{"version": 1, "cur', b"[]", b"\xff\0", b'{"version": "1"}', b"[" * 99_999],
    ids=len,
)
def test_a_damaged_file_is_set_aside_and_the_rest_loads(saves, document, damage):
    (saves / document.file_name).write_bytes(damage)
    store = Store(saves)
    defaults = [each for each in DOCUMENTS if store.load(each) == each.default()]
    assert defaults == [document]
    assert (saves / f"{document.file_name}.damaged-1").read_bytes() == damage
    assert len(store.notices) == 1


@pytest.mark.parametrize(
    ("right", "wrong", "spoiled"),
    [('"ZED"', '"ZED', INITIALS), ('"hard"', '"hard', DIFFICULTY), ('"]},', '"],', KEYS)],
)
def test_a_setting_that_runs_on_spoils_no_other(old_saves, right, wrong, spoiled):
    before = {setting: Settings(Store(old_saves))[setting] for setting in EVERY_SETTING}
    path = old_saves / "settings.json"
    path.write_text(path.read_text().replace(right, wrong))
    after = Settings(Store(old_saves))
    assert {setting: after[setting] for setting in before} == before | {spoiled: spoiled.usual}


def test_a_move_edited_against_the_rules_costs_only_that_attempt(saves):
    path = saves / "knight.json"
    path.write_text(damaged := path.read_text().replace("[0, 1]", "[0, 2]"))
    store = Store(saves)
    assert Shelf(store, TOURS).open_latest(None).spec[:3] == (8, 8, False)
    assert "A copy is in" in store.notices[0]
    assert (saves / "knight.json.damaged-1").read_text() == damaged


def containers(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from containers(value[key])


@pytest.mark.parametrize("folder", ["version_1", "version_2", "version_3"])
@each_document
@settings(max_examples=50)
@given(
    choice=st.data(),
    junk=st.sampled_from([None, -1, 10**400, 0, 1.5, float("nan"), True, "x", "\0", [], [[]], {}]),
)
def test_any_edit_loads_or_is_seen_as_damage(folder, document, choice, junk):
    name = (folder == "version_1" and FORMER_FILES.get(document.name)) or document.name
    sample = SAMPLES.with_name(folder) / f"{name}.json"
    if not sample.exists():  # version 1 had no such document
        sample = SAMPLES.with_name("version_2") / document.file_name
    data = json.loads(sample.read_text())
    container, key = choice.draw(st.sampled_from(list(containers(data))))
    container[key] = junk
    try:
        value = document.from_json(json.dumps(data))
        for form in SHELVES:
            for slot in value.values() if form.document is document else ():
                assert form.make_attempt(slot).title
    except (NewerVersionError, *DAMAGE):
        return
    text = document.to_json(value)
    assert document.to_json(document.from_json(text)) == text


@pytest.mark.parametrize("after_loading", [False, True])
def test_a_newer_file_is_left_untouched(saves, after_loading):
    store, newer = Store(saves), '{"version": 99, "anything": "else"}'
    if after_loading:
        store.load(NIM_GAMES.document)
    for name in ("nim.json", "scores.json"):
        (saves / name).write_text(newer)
    Shelf(store, NIM_GAMES).open(NimAttempt(Setup()))
    enter(store, 50)
    store.flush()
    assert (saves / "nim.json").read_text() == (saves / "scores.json").read_text() == newer
    assert store.load(SCORES).best(("classic", "easy", 1)) == 50
    assert all("newer version" in notice for notice in store.notices)


@pytest.mark.parametrize(
    ("call", "code"), [("os.fsync", errno.ENOSPC), ("pathlib.Path.mkdir", errno.EROFS)]
)
def test_a_bad_disk_warns_once_and_loses_nothing(saves, monkeypatch, call, code):
    def fail(*_, **__):
        raise OSError(code, os.strerror(code))

    store = Store(saves)
    with monkeypatch.context() as patch:
        patch.setattr(call, fail)
        for points in (1, 2, 3):
            enter(store, points)
            store.flush()
    assert [os.strerror(code) in notice for notice in store.notices] == [True]
    assert Store(saves).load(SCORES).best(("classic", "normal", 1)) == 1200
    store.flush()
    assert points_in(saves) == [3, 2, 1]


def test_two_windows_lose_none_of_each_others_records(home):
    windows = Store(home), Store(home)
    for turn in range(14):
        window = windows[turn % 2]
        enter(window, turn)
        window.change(RECORDS, lambda records: records.enter_game("fair", 0))
        if turn % 3 == 0:
            window.flush()
    for window in windows:
        window.flush()
    assert points_in(home) == list(range(13, 3, -1))
    assert Store(home).load(RECORDS).games == {"fair": (14, 0)}


def test_writes_are_at_most_once_a_second(home, monkeypatch):
    now = [0.0]
    monkeypatch.setattr(store_module.time, "monotonic", lambda: now[0])
    store, seen = Store(home), []
    for now[0] in (0.5, 1.0, 1.5, 2.0):
        enter(store, int(now[0] * 2))
        store.tick()
        seen.append(len(points_in(home)))
    assert seen == [0, 2, 2, 4]


SAVER = """
import os, sys
from pathlib import Path
import filelock
from game.nim.saves import RECORDS
from game.engine.storage.store import Store

def die_at(line):
    def trace(frame, event, argument):
        nonlocal line
        line -= 1
        if line < 0:
            os._exit(9)
        return trace if frame.f_code.co_filename.endswith(("store.py", "files.py")) else None
    return trace

for line in range(10_000):
    before = Store(Path(sys.argv[1])).load(RECORDS).games["perfect"][0]
    if os.fork() == 0:
        store = Store(Path(sys.argv[1]))
        store.change(RECORDS, lambda records: records.enter_game("perfect", 0))
        sys.settrace(die_at(line))
        store.flush()
        os._exit(0)
    killed = os.wait()[1]
    print(Store(Path(sys.argv[1])).load(RECORDS).games["perfect"][0] - before, flush=True)
    if not killed:
        break
"""


@pytest.mark.slow
@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_being_killed_at_any_line_of_a_save_leaves_the_old_or_the_new(saves):
    run = subprocess.run(
        [sys.executable, "-c", SAVER, saves], capture_output=True, text=True, check=True
    )
    outcomes = run.stdout.split()
    assert set(outcomes) == {"0", "1"}
    assert outcomes == sorted(outcomes)
    assert not list(saves.glob("*damaged*"))


def one_star(number):
    return lambda stars: stars.update({f"level {number}": 1})


# For each document that version 1 did not have, an edit that differs with a number.
EDITS = {
    "rectangula-path": one_star,
    "knight-path": one_star,
    "nim-path": one_star,
    "rectangula-days": lambda n: lambda days: days.update({date(2026, 1, n): DayResult(9, 0, 3)}),
    "rectangula-records": lambda n: lambda records: records.enter_time(f"{n}x7 easy", 9),
    "knight-records": lambda n: lambda records: records.enter_tour(f"{n}x7 open"),
    "invaders-campaign": lambda n: (
        lambda progress: progress.keep(f"run {n}", Checkpoint("easy", n, 2, (Pilot(0, 3),)))
    ),
}


@pytest.mark.parametrize("name", EDITS)
def test_a_new_document_outlives_a_full_disk_and_a_second_window(home, monkeypatch, name):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    (document,) = [each for each in DOCUMENTS if each.name == name]
    first, second, expected = Store(home), Store(home), document.default()
    for number, window in enumerate((first, second, first, second), 1):
        window.change(document, EDITS[name](number))
        EDITS[name](number)(expected)
        with monkeypatch.context() as patch:
            if number == 3:
                patch.setattr("os.fsync", full)
            window.flush()
    first.flush()
    saved = Store(home).load(document)
    if name == "knight-records":
        saved.tours.sort()
    assert saved == expected
    assert len(first.notices) == 1


@each_document
def test_the_manual_gives_the_version_of_each_file(document):
    manual = (Path(__file__).parents[3] / "docs" / "saves.md").read_text()
    row = next(line for line in manual.splitlines() if f"`{document.file_name}`" in line)
    assert row.split(" | ")[1] == str(document.version)
