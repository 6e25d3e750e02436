"""The half of a check that compares observations with the key, and names the mistake."""

import warnings
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from treecourse.checking import errors
from treecourse.checking.advice import ANYWHERE, general_advice, quoted
from treecourse.checking.guard import BLANK, SECONDS
from treecourse.checking.naming import Diagnosis
from treecourse.checking.observe import (
    UNDEFINED,
    case_scope,
    compiled,
    inputs_without_notebook,
    observe,
)
from treecourse.checking.plain import plain, same
from treecourse.checking.records import LARGE, Case, Failure, Key, Observation, Trace, WorkedTable

LONGEST_PRINT = 4000  # characters


@dataclass(frozen=True)
class Verdict:
    """The result of a check. It is JSON data, and holds nothing of a case that is not shown."""

    lesson: str
    name: str
    state: Literal["passed", "wrong", "blank", "waiting"]
    mistake: str = ""  # the label of the mistake, if it is known
    advice: str = ""
    case: Case | None = None  # a shown case that fails
    expected: Any = None
    got: Any = None
    failure: Failure | None = None
    printed: str = ""
    passes: list[str] = field(default_factory=list)  # simpler cases, if the mistake has no name
    supplied: list[str] = field(default_factory=list)  # answers that the reference stood in for
    worked: WorkedTable | None = None  # the case worked by hand
    trace: Trace | None = None  # only a student's own check has one
    share: float = 0.0  # of the points, for an answer that is wrong only on a tie or an edge


def once(seen: Observation) -> Observation:
    """The observation without its second run."""
    first = seen.copy()
    first.pop("again", None)
    return first


def outcome(key: Key, case: Case, seen: Observation) -> dict[str, Any]:
    """What is graded of one observation."""
    if "again" in seen:
        first, second = outcome(key, case, once(seen)), outcome(key, case, once(seen["again"]))
        return first if "misshapen" in first or same(first, second) else {"varies": seen["varies"]}
    if "failure" in seen:
        found = errors.explain(seen["failure"])
        return {"raised": seen["failure"]["kind"]} | ({"error": found.label} if found else {})
    value = seen["value"]
    if key["view"] != "result":
        view, scope = compiled(key["view"]), case_scope(key["task"]["lesson"])
        if any(name in key["view"] for name in case["given"]):
            scope |= inputs_without_notebook(case, key["task"]["lesson"])
        try:
            value = plain(
                eval(view, {**scope, "result": value, "printed": seen.get("printed", "")})
            )
        except Exception:
            return {"value": value, "misshapen": True}
    return {"value": value} | {flag: True for flag in ("changed", "looped") if flag in seen}


def observe_small_first(
    notebook: dict[str, Any], key: Key, seconds: float = SECONDS
) -> list[Observation]:
    """Go on to the long inputs only if the small ones pass: a wrong shape can fill the memory."""
    task, cases = key["task"], key["task"]["cases"]
    cut = next((at for at, case in enumerate(cases) if "steps" in case), len(cases))
    seen = observe(notebook, {**task, "cases": cases[:cut]}, seconds)
    if cut < len(cases):
        outcomes = [outcome(key, *pair) for pair in zip(cases, seen, strict=False)]
        if same(outcomes, [{"value": value} for value in key["expected"][:cut]]):
            seen += observe(notebook, {**task, "cases": cases[cut:]}, seconds)
    return seen


def judge(key: Key, observations: Any) -> Verdict:
    """The verdict on what `observe` reported. Whatever else is passed in is simply wrong."""
    wrong = Verdict(key["task"]["lesson"], key["task"]["name"], "wrong")
    try:
        with warnings.catch_warnings(action="ignore"):  # of views and symptoms, on odd results
            return compare(key, observations, wrong)
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError, RecursionError):
        return because(wrong, "unreadable result")


def judge_own(key: Key, observations: list[Observation]) -> Verdict:
    """The verdict on the student's own machine, where the larger public cases may be shown too."""
    verdict = judge(key, observations)
    if verdict.mistake == "only the shown cases":
        return judge({**key, "shown": len(key["expected"])}, observations)
    return verdict


def because(verdict: Verdict, label: str, detail: str = "") -> Verdict:
    return replace(verdict, mistake=label, advice=general_advice(label, verdict.name, detail))


def waiting(verdict: Verdict, names: list[str]) -> Verdict:
    """The verdict on an answer that calls earlier ones which do not pass."""
    advice = (
        f"It calls {quoted(names)}, which must pass first: `check({names[0]})` says what is wrong. "
        f"Grading supplies a right version, so a mistake there costs `{verdict.name}` no marks."
    )
    return Verdict(verdict.lesson, verdict.name, "waiting", advice=advice)


def verdict_only(verdict: Verdict, supplied: list[str]) -> Verdict:
    """Of a run beside the reference, keep nothing that the student's code could have written."""
    quotes_student = "{detail}" in ANYWHERE.get(verdict.mistake, "") or verdict.state == "blank"
    unnamed = verdict.state == "wrong" and not verdict.mistake
    advice = "" if quotes_student or unnamed else verdict.advice
    blank = replace(verdict, got=None, failure=None, printed="", trace=None, passes=[])
    return replace(blank, advice=advice, supplied=supplied)


def is_right(key: Key, at: int, seen: Observation) -> bool:
    return same(outcome(key, key["task"]["cases"][at], seen), {"value": key["expected"][at]})


def compare(key: Key, observations: list[Observation], wrong: Verdict) -> Verdict:
    cases, shown = key["task"]["cases"], key["shown"]
    first = observations[0].get("failure")
    if first and first["kind"] == BLANK:
        return replace(wrong, state="blank", advice=f"`{first['message']}` is not written yet.")
    if first and first["kind"] == UNDEFINED:
        return because(wrong, "not defined")
    for at, seen in enumerate(observations):
        for flag in "borrowed", "copied":
            if flag in seen:
                source = f"`{seen.get(flag)}`" if at < shown else "a library or the course's code"
                return because(wrong, f"{flag} answer", source)
    outcomes = [outcome(key, *pair) for pair in zip(cases, observations, strict=False)]
    right = [same(got, {"value": e}) for got, e in zip(outcomes, key["expected"], strict=False)]
    if right == [True] * len(cases):
        return replace(wrong, state="passed")
    at = [index for index, good in enumerate(right) if not good][0]
    if at >= shown:
        return because(wrong, "only the shown cases")
    # A large input can show a second fault, which would hide the match on the small ones.
    large = [index for index in range(shown) if cases[index]["about"].startswith(LARGE)]
    if large and at < large[0]:
        shown = large[0]
    diagnosis = Diagnosis(key, observations[:shown], outcomes[:shown])
    if finding := diagnosis.finding():
        wrong, at = replace(wrong, mistake=finding.label, advice=finding.advice), finding.at
    else:
        wrong, at = replace(wrong, passes=diagnosis.simpler_passes()), diagnosis.plainest()
    return with_case(wrong, key, at, observations[at])


def with_case(wrong: Verdict, key: Key, at: int, seen: Observation) -> Verdict:
    """The verdict with a shown case, and what the answer did on it."""
    case, worked = key["task"]["cases"][at], key.get("worked", [])
    if "again" in seen and is_right(key, at, once(seen)):
        seen = seen["again"]
    if failure := seen.get("failure"):
        kind, message, line = str(failure["kind"]), str(failure["message"]), str(failure["line"])
        failure = Failure(kind=kind, message=message, line=line)
    printed = str(seen.get("printed", ""))
    if len(printed) > LONGEST_PRINT:
        printed = printed[:LONGEST_PRINT] + "\n… and more, which is too long to show."
    got = outcome(key, case, once(seen)).get("value")
    return replace(
        wrong,
        case=case,
        expected=key["expected"][at],
        got=got,
        failure=failure,
        printed="" if printed == got else printed,
        worked=worked[at] if at < len(worked) else None,
    )
