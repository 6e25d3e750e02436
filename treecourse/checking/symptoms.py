"""Recognise a known mistake without its exact results, by what the exercise's author says of it."""

import math
from contextlib import suppress
from typing import Any

import numpy as np

from treecourse.checking.matching import wrong_in
from treecourse.checking.observe import compiled
from treecourse.checking.plain import same
from treecourse.checking.records import Key, KnownMistake, Observation
from treecourse.checking.relations import leaves
from treecourse.checking.shapes import values_of

LEAST_SHARE = 1 / 6  # of the failing cases, which the named mistake has to fail too
RULE = "passed.issuperset"  # in a symptom that `rule` wrote, which sees only which cases pass


def scope_of(
    key: Key, observations: list[Observation], outcomes: list[Any], wrong: set[int], at: int
) -> dict:
    """What a symptom may use on one case, beside the inputs. docs/exercises.md explains each."""
    abouts, seen = [case["about"] for case in key["task"]["cases"]], observations[at]
    failed = {abouts[at] for at in wrong}
    scope = {
        "np": np,
        "same": same,
        "flat": leaves,
        "expected": key["expected"][at],
        "result": seen.get("value"),
        "error": "{kind}: {message}\n{line}".format(**seen["failure"]) if "failure" in seen else "",
        "code": {*observations[0].get("names", []), *observations[0].get("numbers", [])},
        "unused": observations[0].get("unused", []),
        "about": abouts[at],
        "passed": {*abouts[: len(outcomes)]} - failed,
    }
    results = values_of(outcomes, None)
    return scope | {"got": results[at]} if at in results else scope


def holds(symptom: str, scope: dict[str, Any]) -> bool:
    """A result in another form makes the expression raise, and then it shows nothing."""
    with suppress(Exception):
        return bool(eval(compiled(symptom), scope))
    return False


def is_finite(outcome: Any) -> bool:
    return all(math.isfinite(each) for each in leaves(outcome) if isinstance(each, float))


def is_written_in(unused: list[str], inputs: dict[str, Any], numbers: list[float]) -> bool:
    """Whether an unused argument may do no harm here: it is 0, or a number in the code."""
    values = [inputs.get(name) for name in unused]
    return any(isinstance(value, int | float) and value in (0, *numbers) for value in values)


def observed(symptom: str, scope: dict[str, Any]) -> str:
    """What a `rule` has seen. It has not seen the cause."""
    plain = [about for about in sorted(scope["passed"]) if repr(about) in symptom]
    if not (plain and RULE in symptom):
        return ""
    return f"It is right with {plain[0]}, but not with {scope['about']}. Check this first: "


def accounts_for(known: KnownMistake, expected: list[Any], wrong: set[int]) -> bool:
    """Whether the answer fails wherever this mistake does, and not mostly elsewhere."""
    theirs = wrong_in(known["outcomes"], expected)
    return theirs <= wrong and len(theirs) >= LEAST_SHARE * len(wrong)


def first_shown(
    key: Key, observations: list[Observation], outcomes: list[Any], inputs: dict[int, Any]
) -> tuple[str, str, int] | None:
    """The label, advice and case of the first symptom. `inputs` are those of the wrong cases."""
    wrong, expected = set(inputs), key["expected"][: len(outcomes)]
    scopes = {at: inputs[at] | scope_of(key, observations, outcomes, wrong, at) for at in inputs}
    unused, numbers = observations[0].get("unused", []), observations[0].get("numbers", [])
    # A `nan` or an infinity satisfies many comparisons by accident.
    odd = {at for at in inputs if not is_finite(outcomes[at]) and is_finite(key["expected"][at])}
    for label, symptom in key.get("symptoms", {}).items():
        forms = [known for known in key["mistakes"] if known["label"] == label]
        gives_odd = "isnan" in symptom or not is_finite([known["outcomes"] for known in forms])
        shown = []
        for at, scope in scopes.items():
            theirs = [known["outcomes"][at] for known in forms if at < len(known["outcomes"])]
            alike = any(same(each, outcomes[at]) for each in theirs)
            visible = not all(same(each, {"value": key["expected"][at]}) for each in theirs)
            unrelated = at in odd and not gives_odd and RULE not in symptom
            if forms and not unrelated and holds(symptom, scope | {"alike": alike}):
                masked = is_written_in(unused, inputs[at], numbers)
                shown.append((not alike, not visible, masked, at))
        if not shown:
            continue
        stands_alone = RULE in symptom or label in key.get("proven", [])
        if not (stands_alone or any(accounts_for(known, expected, wrong) for known in forms)):
            return None  # a later symptom may assume that this one does not show
        unlike, *_, at = min(shown)  # the case on which this fault is clearest
        start = observed(symptom, scopes[at]) if unlike else ""
        return label, start + forms[0]["advice"], at
    return None
