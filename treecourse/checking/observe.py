"""The half of a check that runs beside the student's code and reports what it did, as JSON."""

import pickle
import re
from base64 import b64decode
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from types import CodeType
from typing import Any

import numpy as np
import pandas as pd

from treecourse import lessons
from treecourse.checking.collaborators import traceable, use_own_methods
from treecourse.checking.guard import (
    BLANK,
    SECONDS,
    TooSlow,
    Watchdog,
    copy_on_write,
    describe,
    quiet,
)
from treecourse.checking.plain import plain, same
from treecourse.checking.records import Case, Failure, Observation, Task
from treecourse.checking.repeats import SEEDS, SEEDS_BESIDE_RNG, Chance, OwnCode, fixed_chance
from treecourse.checking.watch import Watch, helper_that_raised, outside_data, unused_arguments

UNDEFINED = "NotDefined"


def observe(notebook: dict[str, Any], task: Task, seconds: float = SECONDS) -> list[Observation]:
    """Try the task's cases on the answer among the notebook's globals.

    The list ends early at a case that shows the answer to be blank or endless.
    """
    if not callable(answer := notebook.get(task["name"])):
        return [{"failure": Failure(kind=UNDEFINED, message="", line="")}]
    observations, own = [], OwnCode(answer, notebook, task["earlier"] + task["given"])
    with (
        traceable(notebook, task) as collaborators,
        Watchdog(seconds) as watchdog,
        fixed_chance() as chance,
        copy_on_write(),
        Watch(answer, task, collaborators) as watch,
    ):
        for case in task["cases"]:
            attempt = partial(try_case, notebook, task, case, watch, watchdog)
            tries = SEEDS_BESIDE_RNG if "rng" in case["given"] else SEEDS
            observations.append(seen := repeated(attempt, chance, own, tries))
            if is_last(seen):
                break
    if observations:
        observations[0]["names"] = own.names
        observations[0]["numbers"] = own.numbers
        if own.has_single_pass_loop():
            observations[0]["single_pass"] = True
        if own.drops_a_result():
            observations[0]["dropped"] = True
        if unused := unused_arguments(answer):
            observations[0]["unused"] = unused
        if outside := outside_data(answer, notebook):
            observations[0]["outside"] = outside
    return observations


def is_last(seen: Observation) -> bool:
    return "failure" in seen and seen["failure"]["kind"] in (BLANK, TooSlow.__name__)


def repeated(
    attempt: Callable[[], Observation], chance: Chance, own: OwnCode, tries: int
) -> Observation:
    """Try a case once. Try it again if the answer drew random numbers or remembered anything."""
    chance.seed(0)
    memory, seen = own.memory(), attempt()
    if chance.was_used():
        cause, seeds, seen["drew"] = "chance", range(1, tries), True
    else:
        cause, seeds = "memory", range(own.memory() != memory)
    for seed in () if is_last(seen) else seeds:
        chance.seed(seed)
        again = attempt()
        if not same(*([run.get("value"), run.get("printed")] for run in (seen, again))):
            seen.update({"again": again, "varies": cause})
            break
    return seen


@lru_cache(maxsize=4096)
def compiled(source: str) -> CodeType:
    return compile(source, "<case>", "eval")


def case_scope(lesson: str) -> dict[str, Any]:
    """The names that a case's source may use, apart from the notebook's."""
    ours = {"__name__": __name__, "__file__": __file__}  # so the watch takes it for course code
    return {"np": np, "pd": pd, "partial": partial, **lessons.fixtures(lesson), **ours}


def scope_in(notebook: dict[str, Any], task: Task) -> dict[str, Any]:
    """The case scope, with the notebook's given definitions and the student's answers so far."""
    given = {name: notebook[name] for name in task["given"] if name in notebook}
    answers = {name: notebook[name] for name in [*task["earlier"], task["name"]]}
    return given | case_scope(task["lesson"]) | answers


def make_inputs(case: Case, scope: dict[str, Any], notebook: dict[str, Any], task: Task) -> None:
    """Build fresh inputs in `scope`, in order, so that each may use those before it."""
    for name, source in case["given"].items():
        built = case.get("built", {}).get(name)
        scope[name] = pickle.loads(b64decode(built)) if built else eval(compiled(source), scope)
        if name == "self":
            use_own_methods(scope[name], notebook, task)


def inputs_without_notebook(case: Case, lesson: str) -> dict[str, Any]:
    """The inputs, for judging and showing. One that needs the notebook's code is None."""
    scope = case_scope(lesson)
    for name, source in case["given"].items():
        value = None
        with suppress(NameError, TypeError, AttributeError, OSError):
            value = eval(compiled(source), scope)
        scope[name] = value
    return {name: scope[name] for name in case["given"]}


def used_by(observations: Any, task: Task) -> list[str]:
    """The earlier exercises that were called on any case."""
    lists = [seen.get("used") for seen in observations if isinstance(seen, dict)]
    names = [name for used in lists if isinstance(used, list) for name in used]
    return [name for name in task["earlier"] if name in names]


def fingerprint(value: Any) -> str:
    """Text that changes if an input is modified in place."""
    if isinstance(value, pd.DataFrame):
        return repr((value.to_numpy().tolist(), value.index.tolist(), value.columns.tolist()))
    if isinstance(value, pd.Series):
        return repr((value.tolist(), value.index.tolist()))
    if isinstance(value, np.ndarray) and value.dtype != object:
        return f"{value.shape}{hash(value.tobytes())}"
    return repr(plain(value))


def try_case(
    notebook: dict[str, Any], task: Task, case: Case, watch: Watch, watchdog: Watchdog
) -> Observation:
    seen, scope = Observation(), scope_in(notebook, task)
    called_for_inputs = re.findall(r"(?<![.\w])(\w+)\(", " ".join(case["given"].values()))
    call = partial(eval, compiled(case["call"]), scope)
    watch.forget()
    with quiet() as printed:
        try:
            watchdog.run(lambda: make_inputs(case, scope, notebook, task))
            inputs = {name: scope[name] for name in case["given"]}
            before = {name: fingerprint(value) for name, value in inputs.items()}
            seen["value"] = watchdog.run(lambda: plain(watch.run(call, "steps" in case)))
            if changed := [name for name in inputs if fingerprint(inputs[name]) != before[name]]:
                seen["changed"] = changed
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            seen["failure"] = describe(error, notebook, task["stub"])
            if helper := helper_that_raised(error, task):
                seen["failure"]["inside"] = helper
    if text := printed.getvalue():
        seen["printed"] = text
    if watch.borrowed:
        seen["borrowed"] = watch.borrowed
    if watch.copied:
        seen["copied"] = watch.copied
    if used := watch.used | {*called_for_inputs} & {*task["earlier"]}:
        seen["used"] = sorted(used)
    if watch.lines > case.get("steps", 0):
        seen["looped"] = True
    return seen
