"""What a student calls: `check`, `hint` and `progress`, bound to one lesson."""

import os
import re
import sys
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from html import escape
from pathlib import Path
from types import TracebackType
from typing import Any

from IPython import get_ipython
from IPython.display import display

from treecourse.checking import card, copies
from treecourse.checking.guard import own_frames
from treecourse.checking.judge import Verdict, judge_own, observe_small_first, waiting
from treecourse.checking.observe import used_by
from treecourse.checking.records import Recording, read_recording
from treecourse.checking.trace import traced
from treecourse.theme import BLUE

ATTACHING = re.compile(r"^(\w+)\.(\w+) = (\w+)", re.MULTILINE)  # `DecisionTree.fit = fit`
OPEN: list["Session"] = []  # that of the running notebook, once it has called `open_lesson`
NOT_RELEASED = (
    "This exercise has no check yet. Release first: save, run `treecourse release {lesson}`, "
    "and restart the kernel."
)


class Notice(Exception):
    """An error that IPython shows as its message alone, with no traceback."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


class CheckFailed(Notice, AssertionError):
    """The answer is wrong."""


class NotAttempted(CheckFailed):
    """The answer is not written yet."""


def show(html: str, text: str) -> None:
    display({"text/html": html, "text/plain": text}, raw=True)


def announce(verdict: Verdict, closing: str = "") -> None:
    """Show the verdict, and raise unless it is a pass."""
    if get_ipython():
        display(card.bundle(verdict), raw=True)
    if verdict.state != "passed":
        # Validation reports the error alone, so there it has to tell the whole story.
        alone = "NBGRADER_EXECUTION" in os.environ or not get_ipython()
        lines = [card.text(verdict) if alone else "", closing]
        error = NotAttempted if verdict.state == "blank" else CheckFailed
        raise error("\n".join(filter(None, lines)) or card.headline(verdict))


class Session:
    """One lesson's checks, on one notebook's globals."""

    def __init__(self, lesson: str, notebook: dict[str, Any]) -> None:
        self.lesson, self.notebook = lesson, notebook
        self.hints_given: Counter[str] = Counter()

    @cached_property
    def recording(self) -> Recording:
        try:
            return read_recording(self.lesson)
        except FileNotFoundError as error:
            if Path.cwd().parent.name == "solutions":
                raise Notice(NOT_RELEASED.format(lesson=self.lesson)) from None
            raise Notice(str(error)) from None

    def name_of(self, answer: object) -> str:
        """The exercise whose variable holds `answer`. If two do, the one that the caller wrote."""
        exercises, written = self.recording["exercises"], sys._getframe(2).f_code.co_names
        names = [name for name in exercises if self.notebook.get(name, self) is answer]
        if not names and Path.cwd().parent.name == "solutions" and callable(answer):
            raise Notice(NOT_RELEASED.format(lesson=self.lesson))
        if not names:
            raise Notice(
                "Pass the exercise itself, with no quotes or brackets after it: one of "
                f"{', '.join(exercises)}."
            )
        return max(names, key=written.__contains__)

    def verdict(self, name: str) -> Verdict:
        key = self.recording["exercises"][name]
        verdict = judge_own(key, observations := observe_small_first(self.notebook, key))
        if verdict.state == "passed":
            return verdict
        to_fix = self.to_fix(used_by(observations, key["task"]))
        return waiting(verdict, to_fix) if to_fix else verdict

    def unattached(self, name: str) -> str:
        """The line of the stub that makes the answer a method, if that has not taken effect."""
        for line in ATTACHING.finditer(self.recording.get("stubs", {}).get(name, "")):
            owner, method, function = line.groups()
            attached = getattr(self.notebook.get(owner), method, None)
            if function == name and attached is not self.notebook[name]:
                return line[0]
        return ""

    def to_fix(self, names: list[str]) -> list[str]:
        """Those of these answers that fail by a mistake of their own, or else that fail at all."""
        states = {name: self.verdict(name).state for name in names}
        own_mistake = [name for name in names if states[name] in ("wrong", "blank")]
        return own_mistake or [name for name in names if states[name] == "waiting"]

    def next_step(self, blank: str) -> str:
        """Point to the first exercise that is not attempted, which is `blank` at the latest."""
        names = list(self.recording["exercises"])
        earlier = names[: names.index(blank)]
        name = next((name for name in earlier if self.verdict(name).state == "blank"), blank)
        return f"Next exercise: {name}. Write it, run its cell, then run this cell again."

    def check(self, answer: object) -> None:
        """Try your answer on the public cases, as in `check(entropy)`. Raises unless it passes."""
        verdict = self.verdict(self.name_of(answer))
        if verdict.state == "passed" and (line := self.unattached(verdict.name)):
            advice = (
                "The function is right, but the class does not have it, so later cells cannot use "
                f"it. End its cell with the line `{line}`, not indented, and run that cell again."
            )
            verdict = replace(verdict, state="wrong", advice=advice)
        if verdict.state != "passed" and os.environ.get("NBGRADER_EXECUTION") == "autograde":
            return  # under nbgrader's default pipeline, the hidden test that follows decides
        verdict = traced(verdict, self.notebook, self.recording["exercises"][verdict.name]["task"])
        announce(verdict, self.next_step(verdict.name) if verdict.state == "blank" else "")

    def hint(self, answer: object) -> None:
        """Show one more hint each time, as in `hint(entropy)`. Hints cost no marks."""
        name = self.name_of(answer)
        self.hints_given[name] += 1
        hints = self.recording["exercises"][name]["hints"]
        given = hints[: self.hints_given[name]]
        lines = [f"Hint {n} of {len(hints)}. {hint}" for n, hint in enumerate(given, 1)]
        if len(given) < len(hints):
            lines.append(f"Run `hint({name})` again for another.")
        body = "".join(f"<div>{card.prose(line)}</div>" for line in lines)
        show(card.box(BLUE, body), "\n".join(lines))

    def progress(self) -> None:
        """Show each exercise of the lesson with its state and points."""
        rows, earned, total, not_run = [], 0.0, 0.0, 0
        for name, key in self.recording["exercises"].items():
            total += key["points"]
            if name not in self.notebook:
                not_run += 1
                rows.append((name, "? not run yet", ""))
                continue
            state = self.verdict(name).state
            earned += (points := key["points"] if state == "passed" else 0)
            sign, words, _ = card.LOOKS[state]
            mark = f"{points:g} / {key['points']:g}" if key["points"] else "no marks"
            rows.append((name, f"{sign} {words}", mark))
        summary = f"{earned:g} of {total:g} points so far."
        if not_run:
            summary = "No exercise has been run yet." if not_run == len(rows) else summary
            summary += " An answer counts here once its cell has run since Python last started."
        if other := self.recording["other_points"]:
            summary += f" Your instructor marks another {other:g}."
        cell = '<td style="text-align:left">{}</td>'.format
        table = "".join(f"<tr>{''.join(cell(escape(text)) for text in row)}</tr>" for row in rows)
        lines = ["{:24}{:32}{}".format(*row) for row in rows]
        show(
            card.box(BLUE, f"<b>{summary}</b><table>{table}</table>"), "\n".join([summary, *lines])
        )

    def explain(
        self, shell: Any, kind: type, error: Exception, tb: TracebackType, tb_offset: Any = None
    ) -> None:
        """Say what to do, in place of a traceback, when a cell needs a missing answer."""
        with suppress(Notice):  # the checks are missing
            error = self.missing_answer(error) or error
        shell.showtraceback((type(error), error, tb), tb_offset=tb_offset)

    def missing_answer(self, error: Exception) -> NotAttempted | None:
        exercises = self.recording["exercises"]
        if type(error) is NameError and error.name in exercises:
            return NotAttempted(
                f"{error.name} is not defined. Run its cell first. If that cell is empty or gone, "
                f'this gives it back:\nfrom treecourse import stub; stub("{error.name}")'
            )
        frames = own_frames(error, self.notebook)
        name = frames[-1][0].f_code.co_qualname.split(".")[0] if frames else ""
        if isinstance(error, NotImplementedError) and name in exercises and not str(error):
            message = f"This cell needs {name}, which still raises NotImplementedError."
            return NotAttempted(f"{message}\n{self.next_step(name)}")
        return None


def stub(exercise: object) -> None:
    """Print an exercise's cell as the lesson gives it, as in `stub("entropy")`."""
    if not OPEN:
        raise Notice("Run the lesson's first cells before this one.")
    stubs, name = OPEN[0].recording.get("stubs", {}), str(getattr(exercise, "__name__", exercise))
    if name not in stubs:
        raise Notice(f"This lesson has no exercise {name!r}. Choose from {', '.join(stubs)}.")
    print(stubs[name])


def open_lesson(
    lesson: str,
) -> tuple[Callable[[object], None], Callable[[object], None], Callable[[], None]]:
    """`check`, `hint` and `progress` for the notebook that calls this."""
    session = Session(lesson, sys._getframe(1).f_globals)
    OPEN[:] = [session]
    copies.originals()  # now, so that the first check is as quick as the others
    shell = get_ipython()
    if shell and shell.user_ns is session.notebook:
        shell.set_custom_exc((NotImplementedError, NameError), session.explain)
    return session.check, session.hint, session.progress
