"""The eval's command line. Its help is at the top of scripts/eval."""

import argparse
import asyncio
import json
import os
from pathlib import Path
import sys

from custom_components.kai.voice.brain import Problem
from custom_components.kai.voice.gemini import DEFAULT_MODEL, GeminiSettings
from tests.rig.command import progress, scratch_folder

from .cases import SHIPPED, CaseError, load_cases
from .exam import open_exam
from .report import as_text, describe, summarise

MAX_FAILURES_IN_A_ROW = 5
_HOPELESS = {
    Problem.BAD_KEY: "Google refused GEMINI_API_KEY",
    Problem.BAD_MODEL: "Google has no Live model of that name",
}


def _parse(argv):
    parser = argparse.ArgumentParser("scripts/eval", add_help=False)
    parser.add_argument("filters", nargs="*", metavar="FILTER")
    parser.add_argument("--cases", type=Path, default=SHIPPED, metavar="FILE")
    parser.add_argument("--model", default=DEFAULT_MODEL)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--pause", type=float, default=0)
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_intermixed_args(argv)
    if arguments.runs < 1:
        parser.error("--runs must be at least 1")
    if not arguments.pause >= 0:
        parser.error("--pause must be at least 0")
    return arguments


def _choose(path, filters):
    cases = load_cases(path)
    if not cases:
        raise CaseError(f"{path} has no cases")
    for word in filters:
        if not any(word in case.id for case in cases):
            raise CaseError(f"no case in {path} matches {word!r}")
    return [it for it in cases if not filters or any(word in it.id for word in filters)]


async def _ask_all(exam, queue, pause, trials):
    """Add a trial of each case. Return why that stopped early, if it did."""
    failures = 0
    for number, case in enumerate(queue, 1):
        trials.append(trial := await exam.ask(case))
        failure = trial.turn.failure
        mark = "" if failure or trial.is_right else " (wrong)"
        progress(f"{number}/{len(queue)} {case.id}: {describe(trial)}{mark}")
        failures = failures + 1 if failure else 0
        if failure in _HOPELESS:
            return _HOPELESS[failure]
        if failures == MAX_FAILURES_IN_A_ROW:
            return f"{failures} questions in a row went unanswered"
        await asyncio.sleep(pause)
    return None


async def _evaluate(folder, arguments):
    cases = _choose(arguments.cases, arguments.filters)
    settings = GeminiSettings(os.environ["GEMINI_API_KEY"].strip(), arguments.model)
    queue, trials = cases * arguments.runs, []
    async with open_exam(folder, settings) as exam:
        await exam.check(cases)
        progress(
            f"This makes {len(queue)} requests to {settings.model} on your key"
            f" (cases: {len(cases)}, runs: {arguments.runs}), and more where Kai"
            " retries one. Ctrl-C stops it, and reports what there is."
        )
        try:
            stopped = await _ask_all(exam, queue, arguments.pause, trials)
        except asyncio.CancelledError:
            # This is how Ctrl-C arrives, and the answers so far have been paid for.
            asyncio.current_task().uncancel()
            stopped = "interrupted"
    return {
        "model": settings.model,
        "planned": len(queue),
        "stopped": stopped,
        "tokens": exam.tokens,
        "without_search": exam.without_search,
        **summarise(trials),
    }


async def main(argv):
    """Run the eval, and return the exit status."""
    arguments = _parse(argv)
    with scratch_folder("kai-eval-") as folder:
        try:
            report = await _evaluate(folder, arguments)
        except CaseError as err:
            print(f"error: {err}", file=sys.stderr)
            return 2
    print(json.dumps(report, indent=2) if arguments.json else as_text(report))
    return 1 if report["stopped"] or report["unanswered"] else 0
