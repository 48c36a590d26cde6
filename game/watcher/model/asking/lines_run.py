"""The lines that one call ran, each with its values."""

import ast
import re
from collections import Counter
from itertools import islice, pairwise
from typing import NamedTuple

from game.playback.model.source import CodeLine
from game.watcher.model.analysis import Analysis
from game.watcher.model.line_values import RESULT_TONE, write_line_with_values
from game.watcher.model.narration import describe_changes, find_condition_outcome
from game.watcher.model.recording import NEVER, TOP_LEVEL, Call
from game.watcher.model.source import LEAVING, Definition, blocks_of, own_statements

ITERATIONS_SHOWN = 3  # a line in a loop is shown for this many iterations, and for the last one
MAX_CHANGES, MAX_CALLS = 3, 4  # the maximum number of changes and of calls shown for one line
LONGEST_RESULT = 60  # the maximum length of a value, in characters
FROM_OUTSIDE = CodeLine.of(("This ran earlier, and the call uses it.", "dim"))


class LineRun(NamedTuple):
    """One execution of one line of code, with the values that the line used."""

    number: int
    last_number: int  # the statement's last line. If less than `number`, no code is shown
    values: list[CodeLine]  # the calls that the line made, and then the line with its values
    follows_a_gap: bool = False  # True if some iterations of a loop are hidden before this line


def list_lines_run(analysis: Analysis, call: Call) -> list[LineRun]:
    """Return the lines to show for `call`: the constants that it uses, its `def`, and its body."""
    recording, function = analysis.run.recording, call.function
    moments, runs = analysis.outline.line_moments(call), list[LineRun]()
    if function.name != TOP_LEVEL:
        constants = function.names & {n for n, h in recording.globals.items() if len(h.values) == 1}
        used = (node for name, node in function.source.top_names.items() if name in constants)
        lines = sorted({node.lineno for node in used if isinstance(node, ast.Assign)})
        runs += (_make_run(call, line, [FROM_OUTSIDE]) for line in lines)
        name = CodeLine.of((analysis.outline.names.write_call(call), "cyan"))
        runs += [_make_run(call, function.line, [name])] if function.name != "<lambda>" else []
    last_moments = {recording.lines[moment]: moment for moment in moments}
    iterations, has_skipped = Counter[int](), False
    last = call.ended if call.ended != NEVER else len(recording) - 1
    for start, end in zip(moments, [*moments[1:], last], strict=False):
        line = recording.lines[start]
        iterations[line] += 1
        node = function.source.statements.get(line)
        if isinstance(node, Definition | ast.ClassDef) and line != function.line:
            continue
        if iterations[line] <= ITERATIONS_SHOWN or last_moments[line] == start:
            run = _make_run(call, line, _write_values(analysis, call, start, end))
            runs.append(run._replace(follows_a_gap=has_skipped))
        has_skipped = iterations[line] > ITERATIONS_SHOWN and last_moments[line] != start
    definition = function.source.definition(function.line)
    if definition and analysis.outline.has_a_result(call) and recording.falls_off_its_end(call):
        end = definition.end_lineno or 0
        note = CodeLine.of((f"After line {end}, it ends with no return.", "red"))
        runs.append(LineRun(end, end - 1, [note]))
    return runs + (_list_dead_lines(call, definition) if definition else [])


def _list_dead_lines(call: Call, definition: Definition) -> list[LineRun]:
    """Return the lines that can never run, because they follow a `return` or a similar jump."""
    note = [CodeLine.of(("This line can never run.", "red"))]
    owners = (definition, *own_statements(definition.body))
    pairs = (pair for owner in owners for block in blocks_of(owner) for pair in pairwise(block))
    return [_make_run(call, node.lineno, note) for last, node in pairs if isinstance(last, LEAVING)]


def _make_run(call: Call, line: int, values: list[CodeLine]) -> LineRun:
    node = call.function.source.statements.get(line) or ast.Pass()
    heads = (part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr))
    return LineRun(line, max([line, *(part.end_lineno or 0 for part in heads)]), values)


def _write_values(analysis: Analysis, call: Call, start: int, end: int) -> list[CodeLine]:
    recording, rows = analysis.run.recording, []
    made = analysis.outline.find_calls_between(call, start, end)
    for each in filter(recording.has_returned, made[:MAX_CALLS]):
        if analysis.outline.has_results(each.function):
            result = recording.memory(each.ended).format_in_full(each.result, LONGEST_RESULT)
            unused = ", which is not used" if recording.is_a_statement(each) else ""
            name = analysis.outline.names.write_call(each), "cyan"
            row = CodeLine.of(name, (" gives ", "dim"), (result, RESULT_TONE), (unused, "dim"))
            rows.append(row)
    line = _write_line(analysis, call, start, end)
    is_repeated = any(row.text.startswith(f"{line.text} gives") for row in rows)
    return rows if is_repeated or not line.text else [*rows, line]


def _write_line(analysis: Analysis, call: Call, start: int, end: int) -> CodeLine:
    """Return the line with values instead of names, followed by what the line did."""
    recording = analysis.run.recording
    line = write_line_with_values(analysis.outline, call, start, end)
    written = call.function.source.line(recording.lines[start]).strip()
    is_true = find_condition_outcome(analysis, call, start, end)
    effects = [] if is_true is None else [str(is_true)]
    if end == call.ended and recording.has_raised(call):
        effects.append(f"raises {recording.memory(end).text(call.result)}")
    elif end == call.ended and call.function.name != TOP_LEVEL:
        result = recording.memory(end).format_in_full(call.result, LONGEST_RESULT)
        effects += [f"returns {result}"] if line.text != f"return {result}" else []
    if call.ended != NEVER or end < len(recording) - 1:
        changes = islice(describe_changes(recording, call, start, end).items(), MAX_CHANGES)
        effects += (text for place, x in changes if (text := f"{place} = {x}") != line.text)
    note = CodeLine.of((f"→ {', '.join(effects)}", RESULT_TONE)) if effects else CodeLine("")
    if _strip_formatting(line.text) == _strip_formatting(written):
        return note
    return line.join_lines(CodeLine("  "), note) if effects else line


def _strip_formatting(code: str) -> str:
    """Return `code` without spaces, parentheses, quotes and comments, for comparing lines."""
    return re.sub(r"""[\s()'"]|#.*""", "", code)
