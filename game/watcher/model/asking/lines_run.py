"""The lines that one call ran, each with its values."""

import ast
import re
from collections import Counter
from itertools import islice, pairwise
from typing import NamedTuple

from game.playback.model.source import CodeLine
from game.watcher.model.analysis import Analysis
from game.watcher.model.line_values import RESULT, line_with_values
from game.watcher.model.narration import describe_changes, outcome_of_condition
from game.watcher.model.recording import NEVER, TOP_LEVEL, Call
from game.watcher.model.source import LEAVING, Definition, blocks_of, own_statements

TURNS_SHOWN = 3  # of a line in a loop, besides its last
MOST_CHANGES, MOST_CALLS, LONGEST_RESULT = 3, 4, 60
FROM_OUTSIDE = CodeLine.of(("This ran earlier, and the call uses it.", "dim"))


class LineRun(NamedTuple):
    """One line, once."""

    number: int
    last_number: int  # a statement may have several lines, and the end of a function has none
    values: list[CodeLine]  # the calls that it made, and then itself with its values
    follows_a_gap: bool = False  # some turns of a loop are left out before it


def list_lines_run(analysis: Analysis, call: Call) -> list[LineRun]:
    """The lines that set the constants which it uses, its `def`, and then its own."""
    recording, function = analysis.run.recording, call.function
    moments, runs = analysis.outline.line_moments(call), list[LineRun]()
    if function.name != TOP_LEVEL:
        constants = function.names & {n for n, h in recording.globals.items() if len(h.values) == 1}
        used = (node for name, node in function.source.top_names.items() if name in constants)
        lines = sorted({node.lineno for node in used if isinstance(node, ast.Assign)})
        runs += (_make_run(call, line, [FROM_OUTSIDE]) for line in lines)
        name = CodeLine.of((analysis.outline.names.as_written(call), "cyan"))
        runs += [_make_run(call, function.line, [name])] if function.name != "<lambda>" else []
    last_turns = {recording.lines[moment]: moment for moment in moments}
    turns, has_skipped = Counter[int](), False
    last = call.ended if call.ended != NEVER else len(recording) - 1
    for start, end in zip(moments, [*moments[1:], last], strict=False):
        line = recording.lines[start]
        turns[line] += 1
        node = function.source.statements.get(line)
        if isinstance(node, Definition | ast.ClassDef) and line != function.line:
            continue
        if turns[line] <= TURNS_SHOWN or last_turns[line] == start:
            runs.append(
                _make_run(call, line, _write_values(analysis, call, start, end))._replace(
                    follows_a_gap=has_skipped
                )
            )
        has_skipped = turns[line] > TURNS_SHOWN and last_turns[line] != start
    definition = function.source.definition(function.line)
    if definition and analysis.outline.has_a_result(call) and recording.falls_off_its_end(call):
        end = definition.end_lineno or 0
        said = CodeLine.of((f"After line {end}, it ends with no return.", "red"))
        runs.append(LineRun(end, end - 1, [said]))
    return runs + (_list_dead_lines(call, definition) if definition else [])


def _list_dead_lines(call: Call, definition: Definition) -> list[LineRun]:
    """The lines of its function that stand after a `return` or the like, and so can never run."""
    said = [CodeLine.of(("This line can never run.", "red"))]
    owners = (definition, *own_statements(definition.body))
    pairs = (pair for owner in owners for block in blocks_of(owner) for pair in pairwise(block))
    return [_make_run(call, node.lineno, said) for last, node in pairs if isinstance(last, LEAVING)]


def _make_run(call: Call, line: int, values: list[CodeLine]) -> LineRun:
    node = call.function.source.statements.get(line) or ast.Pass()
    heads = (part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr))
    return LineRun(line, max([line, *(part.end_lineno or 0 for part in heads)]), values)


def _write_values(analysis: Analysis, call: Call, start: int, end: int) -> list[CodeLine]:
    recording, rows = analysis.run.recording, []
    made = analysis.outline.made_between(call, start, end)
    for each in filter(recording.has_returned, made[:MOST_CALLS]):
        if analysis.outline.gives_results(each.function):
            result = recording.memory(each.ended).full_text(each.result, LONGEST_RESULT)
            unused = ", which is not used" if recording.is_a_statement(each) else ""
            name = analysis.outline.names.as_written(each), "cyan"
            rows.append(CodeLine.of(name, (" gives ", "dim"), (result, RESULT), (unused, "dim")))
    line = _write_line(analysis, call, start, end)
    is_said = any(row.text.startswith(f"{line.text} gives") for row in rows)
    return rows if is_said or not line.text else [*rows, line]


def _write_line(analysis: Analysis, call: Call, start: int, end: int) -> CodeLine:
    recording = analysis.run.recording
    line = line_with_values(analysis.outline, call, start, end)
    written = call.function.source.line(recording.lines[start]).strip()
    holds = outcome_of_condition(analysis, call, start, end)
    news = [] if holds is None else [str(holds)]
    if end == call.ended and recording.has_raised(call):
        news.append(f"raises {recording.memory(end).text(call.result)}")
    elif end == call.ended and call.function.name != TOP_LEVEL:
        result = recording.memory(end).full_text(call.result, LONGEST_RESULT)
        news += [f"returns {result}"] if line.text != f"return {result}" else []
    if call.ended != NEVER or end < len(recording) - 1:
        changes = islice(describe_changes(recording, call, start, end).items(), MOST_CHANGES)
        news += (text for place, x in changes if (text := f"{place} = {x}") != line.text)
    said = CodeLine.of((f"→ {', '.join(news)}", RESULT)) if news else CodeLine("")
    if _without_style(line.text) == _without_style(written):
        return said
    return line.followed_by(CodeLine("  "), said) if news else line


def _without_style(code: str) -> str:
    return re.sub(r"""[\s()'"]|#.*""", "", code)
