import errno
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.engine.storage import store as store_module
from game.engine.storage.puzzles import EDITOR, KNIGHT, NIM, RECTANGULA
from game.engine.storage.records import RECORDS, SCORES, HighScore
from game.engine.storage.settings import SETTINGS
from game.engine.storage.store import DAMAGE, Store

SAMPLES = Path(__file__).parent / "version_1"
DOCUMENTS = [SETTINGS, SCORES, RECORDS, RECTANGULA, EDITOR, KNIGHT, NIM]
each_document = pytest.mark.parametrize("document", DOCUMENTS, ids=lambda d: d.file_name)


@pytest.fixture
def saves(home):
    return shutil.copytree(SAMPLES, home)


def enter(store, points):
    store.change(
        SCORES, lambda scores: scores.enter("easy", HighScore(points, 1, "AAA", str(points)))
    )


def points_in(folder):
    return [score.points for score in Store(folder).load(SCORES).table("easy")]


@each_document
def test_version_1_opens_whole(saves, document):
    store = Store(saves)
    store.save(document, store.load(document))
    (saves / document.file_name).unlink()
    store.flush()
    assert json.loads((saves / document.file_name).read_text()) == json.loads(
        (SAMPLES / document.file_name).read_text()
    )
    assert store.notices == []


def test_puzzles_are_replayed_through_their_rules(saves):
    store = Store(saves)
    assert store.load(RECTANGULA).current.position == ((0, 0, 1, 2),)
    assert store.load(KNIGHT).current.position == ((1, 0), (2, 2))
    assert store.load(NIM).current.piles == (3, 1)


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


def test_a_move_edited_against_the_rules_counts_as_damage(saves):
    path = saves / "knight.json"
    path.write_text(path.read_text().replace("[0, 1]", "[0, 2]"))
    store = Store(saves)
    assert store.load(KNIGHT) is None
    assert "set aside" in store.notices[0]


def containers(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from containers(value[key])


@each_document
@given(
    choice=st.data(),
    junk=st.sampled_from([None, -1, 10**400, 0, 1.5, float("nan"), True, "x", "\0", [], [[]], {}]),
)
def test_any_edit_loads_or_is_seen_as_damage(document, choice, junk):
    data = json.loads((SAMPLES / document.file_name).read_text())
    container, key = choice.draw(st.sampled_from(list(containers(data))))
    container[key] = junk
    try:
        value = document.parse(data)
    except DAMAGE:
        return
    assert document.parse(json.loads(json.dumps(document.dump(value), allow_nan=False)))


@pytest.mark.parametrize("after_loading", [False, True])
def test_a_newer_file_is_left_untouched(saves, after_loading):
    store, newer = Store(saves), '{"version": 2, "anything": "else"}'
    history = store.load(NIM) if after_loading else Store(saves).load(NIM)
    for name in ("nim.json", "scores.json"):
        (saves / name).write_text(newer)
    store.save(NIM, history)
    enter(store, 50)
    store.flush()
    assert (saves / "nim.json").read_text() == (saves / "scores.json").read_text() == newer
    assert store.load(SCORES).best("easy") == 50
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
    assert Store(saves).load(SCORES).best("normal") == 1200
    store.flush()
    assert points_in(saves) == [3, 2, 1]


def test_two_windows_lose_none_of_each_others_records(home):
    windows = Store(home), Store(home)
    for turn in range(14):
        window = windows[turn % 2]
        enter(window, turn)
        window.change(RECORDS, lambda records: records.enter_nim("fair", 0))
        if turn % 3 == 0:
            window.flush()
    for window in windows:
        window.flush()
    assert points_in(home) == list(range(13, 3, -1))
    assert Store(home).load(RECORDS).nim == {"fair": [14, 0]}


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
from game.engine.storage.records import RECORDS
from game.engine.storage.store import Store

def die_at(line):
    def trace(frame, event, argument):
        nonlocal line
        line -= 1
        if line < 0:
            os._exit(9)
        return trace if frame.f_code.co_filename.endswith("store.py") else None
    return trace

for line in range(10_000):
    before = Store(Path(sys.argv[1])).load(RECORDS).nim["perfect"][0]
    if os.fork() == 0:
        store = Store(Path(sys.argv[1]))
        store.change(RECORDS, lambda records: records.enter_nim("perfect", 0))
        sys.settrace(die_at(line))
        store.flush()
        os._exit(0)
    killed = os.wait()[1]
    print(Store(Path(sys.argv[1])).load(RECORDS).nim["perfect"][0] - before, flush=True)
    if not killed:
        break
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_being_killed_at_any_line_of_a_save_leaves_the_old_or_the_new(saves):
    run = subprocess.run(
        [sys.executable, "-c", SAVER, saves], capture_output=True, text=True, check=True
    )
    outcomes = run.stdout.split()
    assert set(outcomes) == {"0", "1"}
    assert outcomes == sorted(outcomes)
    assert not list(saves.glob("*damaged*"))
