"""The eval's results, as one object and as text."""

from collections import Counter, defaultdict

_SCORES = ("right", "decision", "arguments")


def _grouped(trials, key):
    groups = defaultdict(list)
    for trial in trials:
        groups[key(trial)].append(trial)
    return groups.items()


def _scores(trials):
    """Count marks. A turn that failed is in none of them."""
    marked = [it for it in trials if not it.turn.failure]
    marks = (
        [it.is_right for it in marked],
        [it.decided_well for it in marked],
        [not it.faults for it in marked if it.faults is not None],
    )
    return {
        name: {"passed": sum(each), "of": len(each)}
        for name, each in zip(_SCORES, marks, strict=True)
    } | {
        "empty_promises": sum(it.turn.empty_promise for it in marked),
        "unanswered": len(trials) - len(marked),
    }


def describe(trial):
    """Return a trial's outcome in a few words."""
    if trial.turn.failure:
        return f"unanswered ({trial.turn.failure})"
    flaws = {"wrong arguments": trial.faults, "empty promise": trial.turn.empty_promise}
    return " with ".join([trial.decision, *(name for name, it in flaws.items() if it)])


def _row(trial):
    turn = trial.turn
    return {
        "case": trial.case.id,
        "say": trial.case.say,
        "expected": [*dict(trial.case.expect)],
        "outcome": describe(trial),
        "right": None if turn.failure else trial.is_right,
        "faults": trial.faults or [],
        "calls": [{"tool": call.tool, "args": call.args} for call in turn.calls],
        "said": turn.said,
    }


def summarise(trials):
    marked = [it for it in trials if not it.turn.failure]
    wrong = [it for it in marked if not it.is_right]
    outcomes = {
        case: Counter(map(describe, runs))
        for case, runs in _grouped(marked, lambda it: it.case.id)
    }
    return {
        "overall": _scores(trials),
        "groups": {
            group: _scores(each)
            for group, each in _grouped(trials, lambda it: it.case.group)
        },
        "false_hand_offs": [_row(it) for it in wrong if it.is_false_hand_off],
        "misses": [_row(it) for it in wrong if not it.is_false_hand_off],
        "unsteady": {case: it for case, it in outcomes.items() if len(it) > 1},
        "unanswered": Counter(it.turn.failure for it in trials if it.turn.failure),
        "trials": [_row(it) for it in trials],
    }


def _share(passed, of):
    return f"{passed}/{of} {passed / of:4.0%}" if of else "-"


def _counts(counter):
    return ", ".join(f"{name} x{count}" for name, count in counter.items())


def _table(summary):
    rows = [*summary["groups"].items(), ("overall", summary["overall"])]
    width = max(len(name) for name, _ in rows)
    line = f"{{:{width}}}" + "{:>16}" * len(summary["overall"])
    yield line.format("", *(it.replace("_", " ") for it in summary["overall"]))
    for name, scores in rows:
        cells = (_share(**it) if key in _SCORES else it for key, it in scores.items())
        yield line.format(name, *cells)


def _wrong(rows):
    for _, (row, *others) in _grouped(rows, lambda it: (it["case"], it["outcome"])):
        expected = " or ".join(row["expected"])
        yield f"  {row['case']} x{1 + len(others)}: {row['say']}"
        yield f"    expected {expected}, got {row['outcome']}"
        yield from (f"    {fault}" for fault in row["faults"])
        yield f"    said: {row['said']}"


def as_text(report):
    lines = [f"{report['model']}, {report['tokens']:,} tokens", "", *_table(report)]
    for title, key in (("False hand-offs", "false_hand_offs"), ("Misses", "misses")):
        lines += ["", f"{title}: {len(report[key])}", *_wrong(report[key])]
    lines += ["", f"Cases that differ between runs: {len(report['unsteady'])}"]
    lines += [f"  {case}: {_counts(it)}" for case, it in report["unsteady"].items()]
    if report["unanswered"]:
        lines += ["", f"Unanswered, and not scored: {_counts(report['unanswered'])}"]
    if report["without_search"]:
        lines += ["", "Search had no quota, so some answers were given without it."]
    if report["stopped"]:
        lines += ["", f"Stopped early: {report['stopped']}."]
    return "\n".join(lines)
