"""Name the mistake in an answer that fails a shown case. No name is better than a wrong one."""

import math
import re
from functools import cache, cached_property
from itertools import permutations
from typing import Any, NamedTuple

from treecourse.checking import errors, matching, symptoms
from treecourse.checking.advice import general_advice, quoted
from treecourse.checking.guard import BLANK, TooSlow
from treecourse.checking.matching import Fit, are_several, clear_best, wrong_in
from treecourse.checking.observe import inputs_without_notebook
from treecourse.checking.plain import GENERATOR, same
from treecourse.checking.records import LARGE, Key, KnownMistake, Observation
from treecourse.checking.relations import Miss, differing, is_number, leaves, relation
from treecourse.checking.shapes import (
    ORDINALS,
    Part,
    part_name,
    parts_of,
    values_of,
    wrong_kind,
    wrong_parts,
    wrong_shape,
)

ROUNDING = {"round", "around"}
CLOSE = 0.006  # the most that rounding to two decimal places changes, with room to spare
# A label, and the words that describe a case with that one difficulty.
DIFFICULTIES = {
    "tie rule": r"\btie[sd]?\b",
    "value at the threshold": r"(at|equal to) the threshold$",
    "index labels and positions": r"^(a )?(shuffled|repeated) (index|labels)$|are not positions$",
    "labels taken for numbers": r"^(labels that are )?words$",
    "wrong only with a 0": r"^a (column named|\w+ of) 0\b",
    "wrong only with many decimals": r"with many decimals$",
    "wrong only on a large input": f"^{LARGE}",
}
VARIES = {"chance": "depends on chance", "memory": "right on the first call only"}


class Finding(NamedTuple):
    label: str  # empty if the advice only says where to look
    advice: str
    at: int  # the case that shows it


class Diagnosis:
    """`outcomes` is what is graded of each shown case's observation. At least one is wrong."""

    def __init__(self, key: Key, observations: list[Observation], outcomes: list[Any]) -> None:
        self.key, self.observations, self.outcomes = key, observations, outcomes
        self.wrong = wrong_in(outcomes, key["expected"])
        self.first = min(self.wrong)
        self.seen, self.outcome = observations[self.first], outcomes[self.first]
        self.names = set(observations[0].get("names", []))
        self.numbers = observations[0].get("numbers", [])
        self.mistakes = [m for m in key["mistakes"] if self.names >= {*m.get("mentions", [])}]
        task = key["task"]
        self.abouts = [case["about"] for case in task["cases"]]
        self.inputs = cache(lambda at: inputs_without_notebook(task["cases"][at], task["lesson"]))

    def finding(self) -> Finding | None:
        """The surest evidence is tried first."""
        return (
            self.unfinished()
            or self.exact_match()
            or self.conduct()
            or self.same_error()
            or self.error_cause(self.first)
            or self.integer_array()
            or self.related(None)
            or self.parts_swapped()
            or self.dropped_result()
            or self.rounding()
            or self.symptom()
            or self.partial_match()
            or self.part_match()
            or self.seen_in_code()
            or self.wrong_form()
            or self.wrong_type()
            or self.inexact()
            or next(filter(None, map(self.related, self.parts)), None)
            or self.unused_argument()
            or self.one_difficulty()
            or self.other_shape()
            or self.special_case()
            or self.not_finite()
            or next(filter(None, map(self.error_cause, sorted(self.wrong))), None)
            or self.one_part()
        )

    def general(self, label: str, detail: str = "", at: int | None = None) -> Finding:
        advice = general_advice(label, self.key["task"]["name"], detail)
        return Finding(label, advice, self.first if at is None else at)

    def named(self, fit: Fit | None) -> Finding | None:
        return fit and Finding(fit.known["label"], fit.known["advice"], min(fit.agreed))

    @cached_property
    def fits(self) -> list[Fit]:
        """The known mistakes that agree with the answer on at least one wrong result."""
        found = []
        for known in self.mistakes:
            theirs = known["outcomes"][: len(self.outcomes)]
            agreed = {
                at for at in self.wrong if at < len(theirs) and same(self.outcomes[at], theirs[at])
            }
            failure = self.observations[min(agreed)].get("failure") if agreed else None
            said = known["says"] in (str(failure["message"]) if failure else "")
            if agreed and said and self.is_supported(known, agreed):
                found.append(Fit(known, wrong_in(theirs, self.key["expected"]), agreed))
        return found

    def is_supported(self, known: KnownMistake, agreed: set[int]) -> bool:
        """A few equal results can be chance. Then what shows in the mistake's code has to show."""
        signs, shown = {*known.get("signs", [])}, {*self.observations[0].get("unused", [])}
        if signs <= self.names | shown:
            return True
        return matching.are_distinctive(dict(enumerate(self.outcomes)), agreed)

    @cached_property
    def parts(self) -> list[Part]:
        """The parts of the result, if the answer's have the right number of them."""
        parts, got = parts_of(self.key["expected"]), values_of(self.outcomes, None).values()
        fitting = all(isinstance(each, dict) or parts_of([each]) == parts for each in got)
        return parts if fitting else []

    def expected(self, part: Part) -> dict[int, Any]:
        return values_of([{"value": value} for value in self.key["expected"]], part)

    def misses(self, part: Part) -> dict[int, Miss]:
        """Each case on which this part of the result has a wrong value."""
        expected, got = self.expected(part), values_of(self.outcomes, part)
        wrong = [at for at in got if not same(got[at], expected[at])]
        return {at: Miss(expected[at], got[at], self.sizes(at)) for at in wrong}

    def returns_nothing(self) -> bool:
        return self.outcome.get("value", 0) is None and self.key["expected"][self.first] is not None

    def unfinished(self) -> Finding | None:
        if self.outcome.get("raised") in (BLANK, "NotImplementedError"):
            return self.general("stub left in")
        if outside := self.observations[0].get("outside"):
            return self.general("global for the argument", quoted(outside))
        printed = self.seen.get("printed") and "printed" not in self.key["view"]
        if (
            printed
            and self.returns_nothing()
            and all(o.get("value") is None for o in self.outcomes)
        ):
            return self.general("print for return")
        if GENERATOR in leaves(self.seen.get("value")):
            return self.general("generator for a list")
        return None

    def exact_match(self) -> Finding | None:
        fits = [fit for fit in self.fits if fit.agreed == fit.wrong == self.wrong]
        return self.named(clear_best(fits))

    def conduct(self) -> Finding | None:
        """What the answer was seen to do, whatever its result."""
        for at in sorted(self.wrong):
            if cause := self.outcomes[at].get("varies"):
                return self.general(VARIES[cause], at=at)
        if self.outcome.get("raised") == TooSlow.__name__:
            return self.general("endless loop")
        if "changed" in self.seen:
            return self.general("input changed", quoted(self.seen["changed"]))
        if "looped" in self.seen:
            return self.general("loop over the rows")
        return self.general("returns None") if self.returns_nothing() else None

    def same_error(self) -> Finding | None:
        """The one mistake that fails this very case with the same error and the same words."""
        fits = [fit for fit in self.fits if fit.known["says"] and self.first in fit.agreed]
        one = len({fit.known["label"] for fit in fits}) == 1
        return self.named(fits[0]) if one and "raised" in self.outcome else None

    def error_cause(self, at: int) -> Finding | None:
        failure = self.observations[at].get("failure")
        found = errors.explain(failure) if failure else None
        if not (failure and found and found.is_cause):
            return None
        if self.abouts[self.first].startswith(LARGE):
            return None  # the same line works on the small inputs, so the size is the cause
        if (helper := failure.get("inside")) and not found.holds_in_helper:
            return self.general("wrong argument", quoted([str(helper)[:100]]), at)
        return Finding(found.label, found.sentence, at)

    def integer_array(self) -> Finding | None:
        if not self.names & {"full_like", "zeros_like", "ones_like", "empty_like"}:
            return None
        every = {at: self.inputs(at) for at in range(len(self.outcomes))}
        for name in every[self.first]:
            dtypes = {at: getattr(every[at].get(name), "dtype", None) for at in every}
            kinds = {at: getattr(dtype, "kind", "") for at, dtype in dtypes.items()}
            if {kinds[at] for at in self.wrong} == {"i"} and "f" in kinds.values():
                return self.general("fractions in an integer array")
        return None

    def sizes(self, at: int) -> dict[str, int]:
        found = {}
        for name, value in self.inputs(at).items():
            if isinstance(value, list) or getattr(value, "shape", None):
                found[f"`len({name})`"] = len(value)
            elif type(value) is int:
                found[f"`{name}`"] = value
        return found

    def related(self, part: Part) -> Finding | None:
        """A relation has to hold on every case that gives a wrong value."""
        misses = self.misses(part)
        enough = len(misses) > 1 or self.first in misses
        if not (enough and (found := relation([*misses.values()]))):
            return None
        # Picking the largest share, or comparing with a half, also gives only 0 and 1.
        binary = all(each in (0, 1) for miss in misses.values() for each in leaves(miss.got))
        if found[0] == "rounded" and (len(misses) < 4 or binary) and not self.names & ROUNDING:
            return None
        label, advice, at = self.general(*found, min(misses))
        if part is None and isinstance(self.wrong_part, str):
            part = self.wrong_part
        where = "" if part is None else f"Look at {part_name(part)}. "
        return Finding(label, where + advice, at)

    def dropped_result(self) -> Finding | None:
        return self.general("result not kept") if "dropped" in self.observations[0] else None

    def rounding(self) -> Finding | None:
        """The code rounds, and one result is the right one rounded, whatever else is wrong."""
        for at, miss in self.misses(None).items() if self.names & ROUNDING else []:
            if (found := relation([miss])) and found[0] == "rounded" and self.gap(at) < CLOSE:
                return self.general(*found, at)
        return None

    def symptom(self) -> Finding | None:
        inputs = {at: self.inputs(at) for at in sorted(self.wrong)}
        found = symptoms.first_shown(self.key, self.observations, self.outcomes, inputs)
        return found and Finding(*found)

    def part_match(self) -> Finding | None:
        for part in None, *self.parts:
            got, expected = values_of(self.outcomes, part), self.expected(part)
            fit = matching.in_part(self.mistakes, got, expected, part)
            if fit and (part is None or self.is_confined(fit, part)):
                return self.named(fit)
        return None

    def is_confined(self, fit: Fit, part: Part) -> bool:
        """Whether the mistake leaves the other parts right. If not, one part proves little."""
        theirs = values_of(fit.known["outcomes"], None)
        return all({*wrong_parts(self.key["expected"][at], theirs[at])} <= {part} for at in theirs)

    def partial_match(self) -> Finding | None:
        return self.named(matching.beside_another(self.fits, self.outcomes, self.wrong))

    def parts_swapped(self) -> Finding | None:
        """One part that equals another can be a wrong formula, so both have to have moved."""
        moves = [
            (part, other)
            for part, other in permutations([p for p in self.parts if isinstance(p, int)], 2)
            if self.misses(part) and self.holds_value_of(part, other)
        ]
        for part, other in moves:
            got, wrong = values_of(self.outcomes, part), {*self.misses(part)}
            if other in dict(moves) and are_several(got, wrong):
                detail = f"{part_name(part)} should be the {ORDINALS[other]}"
                return self.general("parts swapped", detail, min(wrong))
        return None

    def holds_value_of(self, part: Part, other: Part) -> bool:
        right = self.expected(other)
        return all(same(got, right[at]) for at, got in values_of(self.outcomes, part).items())

    def gap(self, at: int) -> float:
        """The largest error in the result's numbers. Any other difference is infinite."""
        pairs = differing(self.key["expected"][at], self.outcomes[at].get("value"))
        gaps = [abs(e - g) if is_number(e) and is_number(g) else math.inf for e, g in pairs]
        return max(gaps, default=math.inf)

    def inexact(self) -> Finding | None:
        """The first wrong result is nearly right, and the code shows why."""
        if (gap := self.gap(self.first)) >= CLOSE:
            return None
        if self.names & ROUNDING:
            return self.general("rounded on the way")
        if types := sorted(self.names & {"float16", "float32"}):
            return self.general("too few digits", quoted(types))
        small = [number for number in self.numbers if gap / 1000 < number < CLOSE]
        return self.general("small constant added", f"{max(small):g}") if small else None

    def other_shape(self) -> Finding | None:
        detail = wrong_shape(self.key["expected"][self.first], self.outcome.get("value"))
        as_it_is = self.key["view"] == "result"
        return self.general("wrong shape", detail) if detail and as_it_is else None

    def wrong_type(self) -> Finding | None:
        """Only a result that the view leaves as it is counts: the words are about that result."""
        if "value" not in self.outcome:
            return None
        for part in self.parts or [None]:
            expected = [*self.expected(part).values()]
            for at, miss in self.misses(part).items():
                as_it_is = same(self.outcomes[at]["value"], self.observations[at]["value"])
                if as_it_is and (detail := wrong_kind(expected, miss.got, miss.expected, part)):
                    return self.general("wrong type", detail, at)
        return None

    def seen_in_code(self) -> Finding | None:
        cases = self.key["task"]["cases"]
        for at in [] if "misshapen" in self.outcome else sorted(self.wrong):
            if "drew" in self.observations[at] and "rng" in cases[at]["given"]:
                return self.general("generator ignored", at=at)
        if "single_pass" in self.observations[0]:
            return self.general("return inside the loop")
        if "failure" in self.seen and str(self.seen["failure"]["line"]).startswith(
            ("raise ", "assert ")
        ):
            return self.general("error for a result")
        return None

    def wrong_form(self) -> Finding | None:
        if "misshapen" in self.outcome:  # a wrong value can make it unreadable too, so no name
            return self.general("result cannot be read")._replace(label="")
        if "value" not in self.outcome:
            return None
        expected, got = self.key["expected"][self.first], self.outcome["value"]
        if isinstance(expected, float) and isinstance(got, list):
            return self.general("many numbers for one")
        if isinstance(expected, list) and is_number(got):
            return self.general("one number for many")
        lengths = {len(each) if isinstance(each, list) else 0 for each in self.key["expected"]}
        if len(lengths) == 1 and (wanted := lengths.pop()) and isinstance(got, list):
            if len(got) != wanted:
                return self.general("wrong number of parts", f"{len(got)}, and it needs {wanted}")
        elif isinstance(expected, dict) and isinstance(got, list):
            return self.general("wrong form")
        return None

    def one_difficulty(self) -> Finding | None:
        for label, words in DIFFICULTIES.items():
            if all(re.search(words, self.abouts[at]) for at in self.wrong):
                return self.general(label)
        return None

    def simpler_passes(self) -> list[str]:
        """The last three descriptions before the first failure that no failing case shares."""
        failed, before = {self.abouts[at] for at in self.wrong}, self.abouts[: self.first]
        return [about for about in dict.fromkeys(before) if about not in failed][-3:]

    def plainest(self) -> int:
        """The first failing case whose description suggests no cause, or else the first of all."""
        special = re.compile("|".join(DIFFICULTIES.values()))
        return min(self.wrong, key=lambda at: (bool(special.search(self.abouts[at])), at))

    @cached_property
    def wrong_part(self) -> Part:
        """The only part, or the only field of a tree's nodes, that is ever wrong."""
        misses = self.misses(None)
        if len(self.parts) < 2 or misses.keys() != self.wrong:
            return None
        found = {part for m in misses.values() for part in wrong_parts(m.expected, m.got)}
        return found.pop() if len(found) == 1 else None

    def one_part(self) -> Finding | None:
        """This describes no fault, so it has no name."""
        if (part := self.wrong_part) is None:
            return None
        advice = f"Only {part_name(part)} is wrong. Look at the lines that compute it."
        return Finding("", advice, self.plainest())

    def unused_argument(self) -> Finding | None:
        """An array does not count: a right answer can often work out one from another."""
        if "raised" in self.outcome:  # the error has to be mended first
            return None
        inputs = self.inputs(self.first)
        unused = [
            name
            for name in self.observations[0].get("unused", [])
            if name in inputs and not hasattr(inputs[name], "shape")
        ]
        if not unused:
            return None
        at = min(self.wrong, key=lambda at: (self.hides(unused, at), at))
        return self.general("argument not used", quoted(unused), at)

    def hides(self, unused: list[str], at: int) -> bool:
        return symptoms.is_written_in(unused, self.inputs(at), self.numbers)

    def special_case(self) -> Finding | None:
        """An error where there is nothing to work on, in an answer that is right on most cases."""
        expected = self.key["expected"][self.first]
        empty = self.outcome.get("error") in ("nothing to choose from", "division by zero")
        special = empty or "raised" in self.outcome and same(expected, math.nan)
        rare = self.first and 3 * len(self.wrong) <= len(self.outcomes)
        return self.general("special case left out") if special and rare else None

    def not_finite(self) -> Finding | None:
        """A `nan` or an infinity has many causes, so it has no name."""
        pairs = list(differing(self.key["expected"][self.first], self.outcome.get("value")))
        for label, test in ("not a number", math.isnan), ("infinite result", math.isinf):
            if pairs and all(is_number(e) and isinstance(g, float) and test(g) for e, g in pairs):
                return self.general(label)._replace(label="")
        return None
