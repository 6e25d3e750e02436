"""Run the student's own function inside a demo, and say how it went."""

import copy
import time
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass
from functools import partial
from types import FunctionType
from typing import Any

from IPython import get_ipython

from treecourse.checking.collaborators import traceable, use_own_methods
from treecourse.checking.guard import BLANK, SECONDS, TooSlow, Watchdog, describe, quiet
from treecourse.checking.judge import Verdict, waiting
from treecourse.checking.plain import plain, rounded, same
from treecourse.checking.records import Task
from treecourse.checking.session import Notice, Session
from treecourse.checking.watch import Watch
from treecourse.drawing.svg import number, shorten
from treecourse.widgets.refusal import Refusal

MOVING = ContextVar("MOVING", default=False)  # whether a hand is on a slider
QUICK = 0.03  # a function that takes more seconds than this waits for the slider to rest


@dataclass(frozen=True)
class Remark:
    """A line under a demo's picture.

    `state` is "absent" (no function was given, so nothing is shown), "blank", "blocked",
    "waiting", "failed", "ran", "agrees" or "differs". The last three have a `value`: the result.
    """

    state: str
    text: str = ""
    value: Any = None

    @property
    def ran(self) -> bool:
        return self.state in ("ran", "agrees", "differs")


def brief(value: Any) -> str:
    return number(value, 3) if isinstance(value, float) else repr(rounded(value, 3))


class Yours:
    """The student's answer to the exercise `name` of `lesson`, or None in a lecture.

    It runs as in a check: quietly, for `seconds` at most, and with their own earlier answers.
    Once it has overrun it is left alone until the demo's cell is run again.

    With `waits`, a slow function is put off until the slider rests. Do not cache its remarks then.
    """

    def __init__(
        self, lesson: str, name: str, function: Any, seconds: float = SECONDS, waits: bool = False
    ) -> None:
        if function is not None and not callable(function):
            raise Refusal(
                f"Pass {name} itself, with no quotes or brackets after it. Data goes in by keyword."
            )
        self.name, self.function, self.seconds = name, function, seconds
        self.settled = Remark("absent") if function is None else None
        self.waits, self.took = waits, 0.0
        self.latest: tuple[object, Remark] | None = None
        shell = get_ipython()
        self.notebook = getattr(function, "__globals__", shell.user_ns if shell else {})
        self.used: list[str] = []  # the earlier answers that its last run called
        self.returned: list[Any] = []  # what its last call gave, if that call ended
        self.session = Session(lesson, self.notebook)
        self.task = Task(
            lesson=lesson,
            name=name,
            earlier=[],
            given=[],
            allowed=[],
            rules_out=[],
            stub=[],
            cases=[],
        )
        if function is not None:
            with suppress(Notice, KeyError):  # a demo also works outside its lesson
                self.task = self.session.recording["exercises"][name]["task"]
        self.earlier_pass = not self.session.to_fix(self.task["earlier"])

    def on[T](self, given: T) -> T:
        """A copy of a given object to use as `self`, with the student's methods in it."""
        own = copy.deepcopy(given)
        use_own_methods(own, {**self.notebook, self.name: self.function}, self.task)
        return own

    def noting_result(self, *arguments: Any, **settings: Any) -> Any:
        self.returned = []
        self.returned = [self.function(*arguments, **settings)]
        return self.returned[0]

    def call(self, work: Callable[[Any], Any]) -> Any:
        """`work(function)` as JSON data. Tracing is slow, so it is on only when it is needed."""
        self.returned = []
        is_function = isinstance(self.function, FunctionType)
        call = partial(work, self.noting_result if is_function else self.function)
        if self.earlier_pass:
            return plain(call())
        with (
            traceable(self.notebook, self.task) as collaborators,
            Watch(self.function, self.task, collaborators) as watch,
        ):
            try:
                return plain(watch.run(call))
            finally:
                self.used = sorted(watch.used)

    def unless_blocked(self, remark: Remark) -> Remark:
        """A bad result is not this function's fault if it called an answer that does not pass."""
        if to_fix := self.session.to_fix(self.used):
            advice = waiting(Verdict(self.task["lesson"], self.name, "wrong"), to_fix).advice
            self.settled = Remark("blocked", f"Your `{self.name}` cannot be tried yet. {advice}")
        return self.settled or remark

    def run(self, work: Callable[[Any], Any]) -> Remark:
        """Call `work(function)`, which should hand the function copies of the demo's data."""
        if self.settled:
            return self.settled
        if self.waits and MOVING.get() and self.took > QUICK:
            return Remark("waiting", f"Your `{self.name}` runs when the slider rests.")
        started = time.perf_counter()
        with quiet(), Watchdog(self.seconds) as watchdog:
            try:
                return Remark("ran", "", watchdog.run(lambda: self.call(work)))
            except KeyboardInterrupt:
                raise
            except BaseException as error:
                failure = describe(error, self.notebook, self.task["stub"])
            finally:
                self.took = time.perf_counter() - started
        where = f" in your line `{failure['line']}`" if failure["line"] else ""
        if failure["kind"] == BLANK:
            text = f"`{self.name}` is not written yet. Once it is, run this cell again to try it."
            self.settled = Remark("blank", text)
        elif failure["kind"] == TooSlow.__name__:
            text = f"Your `{self.name}` ran too long and was stopped{where}. Is a loop endless?"
            self.settled = Remark("failed", f"{text} Fix it, then run this cell again.")
        elif self.returned and not failure["line"]:  # the demo failed while reading the result
            (result,) = self.returned
            ending = "Is a `return` missing?" if result is None else "The demo cannot use that."
            text = f"Your `{self.name}` gives {shorten(brief(plain(result)), 80)}. {ending}"
            return self.unless_blocked(Remark("failed", text))
        what = ": ".join(filter(None, [failure["kind"], failure["message"]]))
        return self.unless_blocked(Remark("failed", f"Your `{self.name}` raised {what}{where}."))

    def compare(
        self,
        work: Callable[[Any], Any],
        expected: Any,
        say: Callable[[Any], str] = brief,
        key: object = None,
    ) -> Remark:
        """Run as `run` does, and compare the result with the demo's own.

        `say` puts a result (as JSON data) into words. A result that it fails on is shown raw.
        `key` is all that the result depends on: while it stays the same, nothing is run again.
        """
        if key is not None and self.latest and self.latest[0] == key:
            return self.latest[1]
        remark = self.run(work)
        if remark.ran:
            remark = self.judged(remark.value, plain(expected), say)
        self.latest = None if remark.state == "waiting" else (key, remark)
        return remark

    def judged(self, value: Any, expected: Any, say: Callable[[Any], str]) -> Remark:
        got = brief(value)
        with suppress(TypeError, ValueError, LookupError, AttributeError, ArithmeticError):
            got = got if value is None else say(value)
        text = f"Your `{self.name}` gives {shorten(got, 120)}"
        if same(value, expected):
            return Remark("agrees", f"{text}, as the demo does.", value)
        theirs = say(expected)
        ending = f"the demo gives {theirs}" if theirs != got else "it differs in the details"
        return self.unless_blocked(Remark("differs", f"{text}, but {ending}.", value))
