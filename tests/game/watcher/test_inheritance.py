"""Lookups in a film, and the mistakes of a subclass. `test_kinds.py` has each kind's moment."""

import json

import pytest

from game.engine.content import ASSETS, read_asset_text
from game.engine.model.marks import as_read
from game.shell.cli import main
from game.watcher.hand_ins import HandIn
from game.watcher.marking import mark
from game.watcher.model.bugs import Bug
from game.watcher.model.inheritance.diagnosis import (
    find_cause_of,
    find_silent_mistakes,
    list_possible_mistakes,
)
from game.watcher.model.inheritance.lookups import find_names_at_fault
from game.watcher.model.narration import narrate
from game.watcher.model.recording import Error, Event
from game.watcher.model.source import Source
from tests.game.watcher import solvers as theirs
from tests.game.watcher.in_process import record

ANIMALS = read_asset_text("watcher", "animals.py")
PARENT = (
    "class Pet:| def __init__(self, name, legs=4):|  self.name, self.legs = name, legs"
    "| def get_sound(self):|  return '?'|"
)
# A subclass, a test that it fails, and the mistake with its line.
MISTAKES = [
    (
        "class Log:| def __init__(s):|  s.log = [1]|"
        "class Dog(Pet, Log):| def __init__(s):|  super().__init__(1)",
        "Dog().log",
        Bug.MISSING_SUPER_INIT,
        10,
    ),
    (
        "class Log:| log = 1|class Cat(Log, Pet):| pass|class Dog(Pet):| pass",
        "Dog('x').log and Dog('x').legs",
        Bug.MISSING_PARENT,
        10,
    ),
    (
        "class Dog(Pet):| def __init__(self, nick):|  self.a = 1",
        "Dog('x').name == 'x'",
        Bug.MISSING_SUPER_INIT,
        7,
    ),
    (
        "class Dog(Pet):| def __init__(self, *a, **k):|  'Doc.'|  self.a = 1",
        "Dog('x', legs=3).legs == 3",
        Bug.MISSING_SUPER_INIT,
        7,
    ),
    (
        "class Dog(list):| def __init__(self, a, b):|  self.a = a",
        "Dog(1, [2]) == [2]",
        Bug.MISSING_SUPER_INIT,
        7,
    ),
    (
        "class Dog(Pet):| def __init__(s, n):|  m = n * 2|  s.legs = 3|  Pet.__init__(|   s, m)",
        "(Dog('x').legs, Dog('x').name) == (3, 'xx')",
        Bug.LATE_SUPER_INIT,
        10,
    ),
    (
        "class Dog(Pet):| def __init__(self, name):|  super(Dog, self).__init__(self, name)",
        "Dog('x').name == 'x'",
        Bug.SELF_PASSED_TWICE,
        8,
    ),
    (
        "class Dog(Pet):| def __init__(self, name):|  super.__init__(name)",
        "Dog('x').legs",
        Bug.MALFORMED_PARENT_CALL,
        8,
    ),
    (
        "class Dog(Pet):| def get_sound(self):|  return super(Pet, self).get_sound()",
        "Dog('x').get_sound()",
        Bug.MALFORMED_PARENT_CALL,
        8,
    ),
    ("class Dog(object):| legs = 3", "Dog('x').get_sound()", Bug.MISSING_PARENT, 6),
    (
        "class Tag:| pass|class Dog(Tag):| def __init__(self, name):|  super().__init__(name)",
        "Dog('x').legs and Tag()",
        Bug.MISSING_PARENT,
        8,
    ),
    ("class Dog(Pet):| tail = 1|class Pup(Pet):| pass", "Pup('x').tail", Bug.WRONG_PARENT, 8),
    (
        "class Dog(Pet):| def getSound(self, n=1):|  return self.getSound(0) if n else '!'",
        "Dog('x').get_sound() == '!'",
        Bug.MISSPELT_OVERRIDE,
        7,
    ),
    (
        "class Dog(Pet):| def __str_(self):|  return 'd'",
        "str(Dog('x')) == 'd'",
        Bug.MISSPELT_OVERRIDE,
        7,
    ),
    (
        "class Dog(Pet):| def __int__(self):|  super().__init__('x')",
        "Dog().name",
        Bug.MISSPELT_INIT,
        7,
    ),
    (
        "class Dog(dict):| def get(self, k):|  return self.get(k.lower())",
        "Dog(a=1).get('A')",
        Bug.SELF_FOR_SUPER,
        8,
    ),
    (
        "class Dog(Pet):| def get_sound(s):|  return '!'| def old(s):|  return s.get_sound()",
        "Dog('x').old() == '?'",
        Bug.SELF_FOR_SUPER,
        10,
    ),
    (
        "class Dog(Pet):| def legs(self):|  return self.legs",
        "Dog('x').legs() == 4",
        Bug.HIDDEN_METHOD,
        7,
    ),
    (
        "class Dog(list):| def f(self):|  self.count = 1|  return self.count(0)",
        "Dog([0]).f()",
        Bug.HIDDEN_METHOD,
        8,
    ),
    (
        "class Dog(Pet):| def __init__(self, name, legs):|  super().__init__(name)",
        "Dog('x', 3).legs == 3",
        Bug.ARGUMENT_NOT_PASSED_ON,
        8,
    ),
]


def program(subclass):
    return Source("hw.py", (PARENT + subclass).replace("|", "\n"))


def passes(source, test):
    try:
        exec(source.text, names := {})
        return bool(eval(test, names))
    except Exception:
        return False


@pytest.mark.parametrize(("subclass", "test", "bug", "line"), MISTAKES, ids=range(len(MISTAKES)))
def test_the_first_edit_that_python_accepts_is_the_mistake(subclass, test, bug, line):
    source = program(subclass)
    assert not passes(source, test)
    fixes = (fix for mistake in list_possible_mistakes([source]) for fix in mistake.fixes)
    edit = next(fix.edit for fix in fixes if passes(fix.fixed, test))
    assert (edit.bug, edit.line) == (bug, line)


@pytest.mark.parametrize(
    ("subclass", "text", "line"),
    [
        (
            "class Dog(Pet):| def __init__(self):|  pass|Dog().colour",
            "AttributeError: 'Dog' object has no attribute 'colour'",
            9,
        ),
        (
            "class Kennel:| def __init__(self):|  self.pets = []|Kennel().legs",
            "AttributeError: 'Kennel' object has no attribute 'legs'",
            9,
        ),
        (
            "class Dog(Pet):| def get_sound(self, n):|  return n and self.get_sound(n + 1)",
            "RecursionError: too deep",
            8,
        ),
        ("class Dog(Pet):| def get_sound(s, n):|  return s.get_sound(n - 1)", "RecursionError", 8),
        (
            "class Dog(Pet):| def get_sound(s):|  return s.get_sound()|def f():| f()",
            "RecursionError",
            10,
        ),
        (
            "class Dog(Pet):| def get_sound(s, a, i):|  try:|   return a[i] + s.get_sound(a, i + 1)"
            "|  except IndexError:|   return ''",
            "RecursionError",
            9,
        ),
        (
            "class Dog(Pet):| def f(self):|  return self.legs()",
            "TypeError: 'int' object is not callable",
            8,
        ),
    ],
)
def test_an_error_with_another_cause_is_not_blamed_on_inheritance(subclass, text, line):
    source = program(subclass)
    error = Error(text.partition(":")[0], text, line, source)
    assert find_cause_of(list_possible_mistakes([source]), error, text, "") is None


@pytest.mark.parametrize(
    "subclass",
    [
        "class Dog(Pet):| def __init__(self, name):|  self.legs = None|  super().__init__(name)",
        "class Dog(Pet):| def __init__(self, name):|  self.name = name|  super().__init__(name)",
        "class Dog(Pet):| def __init__(self, name):|  super().__init__(self)",
        "class Dog(Pet):| def get_sounds(self):|  return []",
        "class Dog(Pet):| def __int__(self):|  return 4",
        "class Dog(Pet):| def init(self):|  self.legs = 0",
        "class Dog(Pet):| def _get_sound(self):|  pass| def _repr(self):|  pass",
        "class Dog(Pet):| def _get_sound(self):|  return 1| def f(self):|  self._get_sound()",
    ],
)
def test_right_code_that_looks_like_a_mistake_has_no_finding(subclass):
    source = program(subclass)
    recording = record(source.text, "Dog('x').get_sound()").run.recording
    assert find_silent_mistakes(list_possible_mistakes([source]), recording) == []


def test_each_call_names_its_class_and_says_how_it_was_found():
    analysis = record(ANIMALS, "Puppy('Bo').speak()")
    events = enumerate(analysis.run.recording.events)
    pages = (narrate(analysis, moment) for moment, event in events if event == Event.CALL)
    assert [" ".join(map(as_read, (page.title, *page.lines))) for page in pages] == [
        "Dog.__init__('Bo') begins. Puppy has no __init__(), so Dog’s version runs.",
        "Animal.__init__('Bo') begins. Dog’s __init__() goes on with super() to Animal’s.",
        "Animal.speak() begins. Puppy and Dog have no speak(), so Animal’s version runs.",
        "Puppy.sound() begins. Puppy’s own sound() is found before Dog’s.",
        "Dog.sound() begins. Puppy’s sound() goes on with super() to Dog’s.",
    ]


def test_attributes_appear_as_each_init_sets_them():
    analysis = record(ANIMALS, "Puppy('Bo').speak()")
    recording, lookups, seen = analysis.run.recording, analysis.outline.lookups, []
    for moment in range(len(recording)):
        call = recording.call_at(moment)
        table, lit = lookups.table(call, moment), lookups.find_highlight(call, moment)
        for name in table.just_set:
            setter = table.lineage[table.setters[name]].name
            seen.append((name, table.lineage[0].members[name].text, setter, lit.columns))
        assert table.names[3:] == [each[0] for each in seen]
    assert seen == [("name", "'Bo'", "Animal", [2, 3]), ("tricks", "0", "Dog", [2])]


def test_a_class_with_no_parent_has_no_table_and_a_changing_value_no_text():
    assert record(ANIMALS, "Animal('Bo').speak()").outline.lookups.most_rows == 0
    text = "class A:\n made, legs = 0, 4\n def f(self):\n  A.made += 1\nclass B(A):\n pass"
    analysis = record(text, "B().f()")
    table = analysis.outline.lookups.table(analysis.run.recording.calls[0], 2)
    assert [table.lineage[2].members[name].text for name in ("made", "legs")] == ["", "4"]


def test_a_mistake_is_explained_though_the_error_is_in_the_call_itself(analysis_of):
    source = program("class Dog(Pet):| def teach(self):|  self.get_sound = 1|  return self")
    analysis = analysis_of(source.text, "Dog('x').teach().get_sound()")
    (finding,) = analysis.findings
    assert (analysis.verdict, finding.kind, finding.line) == ("wrong", Bug.HIDDEN_METHOD, 8)
    assert ("+", "  self._get_sound = 1") in finding.fix
    table = analysis.outline.lookups.table(
        analysis.run.recording.call_at(finding.moment), finding.moment
    )
    assert find_names_at_fault(table, finding) == {"get_sound"}


def test_a_parent_in_another_file_is_known_and_is_never_a_suspect(
    analysis_of, tmp_path, every_suspect
):
    (tmp_path / "pets.py").write_text(program("").text.replace("return '?'", "return self.legs"))
    text = (
        "from pets import Pet\nclass Dog(Pet):\n def __init__(self, name):\n  self.name = name\n"
        "assert Dog('x').get_sound() is not False"
    )
    findings = analysis_of(text).findings
    assert [(each.kind, each.line, each.rivals) for each in findings] == [
        (Bug.MISSING_SUPER_INIT, 3, ())
    ]
    assert "Nothing else sets legs." in findings[0].text


def test_with_no_edit_that_passes_the_cause_of_the_error_is_still_named(tmp_path, no_edits):
    text = theirs.TREES.replace("super().__init__(", "str(", 1)
    (path := tmp_path / "hw10.py").write_text(text)
    grade = mark(HandIn("hw10.py", path))["GameTree"]
    assert text.split("\n")[grade.line - 2].startswith("class GameTree")
    assert "The parent’s __init__ never runs." in grade.text


def test_a_missing_parent_is_counted_once(tmp_path):
    (path := tmp_path / "hw10.py").write_text(theirs.TREES.replace("GameTree(Tree)", "GameTree"))
    grades = mark(HandIn("hw10.py", path))
    assert (grades["GameTree"].verdict, grades["NimGameTree"].verdict) == ("wrong", "right")
    assert "GameTree has no parent class" in grades["GameTree"].text


@pytest.mark.parametrize(
    ("last", "kind"), [("get_sound", Bug.MISSING_PARENT), ("purr", Bug.EXCEPTION)]
)
def test_a_class_that_shares_no_name_needs_a_parent_only_if_that_cures_it(analysis_of, last, kind):
    (finding,) = analysis_of(program(f"class Cat:| pass|Cat('Tom').{last}()").text).findings
    assert finding.kind is kind
    assert "TypeError: Cat() takes no arguments" in finding.text


def test_an_extra_self_that_pushes_the_others_along_needs_no_error():
    source = program("class Dog(Pet):| def __init__(self, name):|  super().__init__(self, name)")
    recording = record(source.text, "Dog('x')").run.recording
    (finding,) = find_silent_mistakes(list_possible_mistakes([source]), recording)
    assert (finding.kind, finding.line) == (Bug.SELF_PASSED_TWICE, 8)


def test_an_attribute_belongs_to_the_line_that_set_it_though_a_call_sees_it_first():
    source = program("class Dog(Pet):| def __init__(s):|  s.tail = 1; super().__init__('x')")
    analysis = record(source.text, "Dog()")
    recording = analysis.run.recording
    table = analysis.outline.lookups.table(recording.calls[0], len(recording) - 1)
    assert table.setters == {"tail": 1, "name": 2, "legs": 2}


def test_the_window_draws_the_table_and_the_json_names_the_class(user, capsys):
    user.press("w")
    user.click("A puppy speaks")
    user.press("home", *["right"] * 11)
    assert "self Puppy Dog Animal sound() speak() __init__() name 'Bo' tricks 0" in user.sees()
    main(["watch", str(ASSETS / "watcher" / "animals.py"), "Puppy('Bo').sound()", "--json"])
    last = json.loads(capsys.readouterr().out)["calls"][-1]
    assert last == {
        "function": "sound",
        "class": "Dog",
        "parent": 2,
        "call": "Dog.sound(Puppy('Bo'))",
    }


def test_a_silent_mistake_does_not_hide_an_error_with_another_cause(analysis_of):
    source = program("class Dog(Pet):| def getSound(s):|  pass|Dog('x').get_sound()|1 / 0")
    found = [(finding.kind, finding.line) for finding in analysis_of(source.text).findings]
    assert found == [(Bug.MISSPELT_OVERRIDE, 7), (Bug.EXCEPTION, 10)]
