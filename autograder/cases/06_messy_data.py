"""Lesson 06: cases, known mistakes and hints."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from autograder.authoring import (
    Code,
    Exercise,
    Mistake,
    Rng,
    case,
    large,
    made,
    rule,
    samples,
    worked,
)
from treecourse.checking.records import Case
from treecourse.trees.engine import Array

nan, inf = np.nan, np.inf


def gappy(rng: Rng, n: int, share: float = 0.3) -> Array:
    """A column of numbers, of which about `share` are missing."""
    return np.where(rng.random_sample(n) < share, nan, (rng.randint(9, size=n) - 3) / 2)


def words(rng: Rng, n: int) -> Array:
    return rng.choice(["(gap)", "ash", "elm", "fir", "oak", "yew"], size=n)


def column(about: str, x: list, threshold: float, gaps_left: bool) -> Case:
    return case(about, x=np.array(x, dtype=float), threshold=threshold, gaps_left=gaps_left)


def random_columns(rng: Rng) -> Iterator[Case]:
    for gaps_left in True, False, True, False:
        yield column(
            "several missing values", list(gappy(rng, 14)), rng.randint(-1, 4) / 2, gaps_left
        )


WHERE = "np.where(np.isnan(x), gaps_left, x < threshold)"
goes_left = Exercise(
    "goes_left",
    call="goes_left(x, threshold, gaps_left)",
    view="[item if isinstance(item, bool) else f'the number {item:g}' for item in result]",
    public=[
        column("no missing values", [1, 3], 2.0, True),
        column("a value at the threshold", [2, 1], 2.0, False),
        column("a missing value that goes left", [1, nan, 3], 2.0, True),
        column("a missing value that goes right", [1, nan, 3], 2.0, False),
        column("a negative threshold", [nan, -3e12, -2e12, 0], -2e12, True),
        column("an infinite threshold", [nan, 5, nan, 1e12], inf, False),
        column("an infinite threshold", [nan, 5], inf, True),
        column("nothing but missing values", [nan, nan], 2.0, True),
        column("fractions", [2.25, 2.75], 2.5, False),
        *(
            case("a NumPy bool", x=np.array([nan, 1.0]), threshold=2.0, gaps_left=Code(value))
            for value in ("np.True_", "np.False_")
        ),
        column("a threshold of 0", [-1, 0.5, nan], 0.0, False),
        column("values with many decimals", [1.999999999999, 2.000000000001, 1], 2.0, False),
    ],
    hidden=random_columns,
    edges=["<= for <", "is True"],
    worked=worked.missing_sides,
    mistakes=[
        Mistake(
            "missing values not found",
            "Missing values go right even if `gaps_left` is true. Do you find them with "
            "`np.isnan`, and store their side? NaN fails `<`, `==` and `is`.",
            {"np.isnan(x)": "x == np.nan"},
        ),
        Mistake(
            "missing values always left",
            "Missing values go left whatever `gaps_left` says.",
            {"gaps_left, x <": "True, x <"},
        ),
        Mistake(
            "missing values the wrong way",
            "Missing values go the opposite way to the one that `gaps_left` asks for.",
            {"gaps_left, x <": "not gaps_left, x <"},
        ),
        Mistake("<= for <", "A value equal to the threshold goes right.", {"x < t": "x <= t"}),
        Mistake(
            "sides swapped",
            "The mask is `True` for the left side, which has the values below the threshold.",
            {"x < t": "x >= t"},
        ),
        *Mistake.forms(
            "missing value on the wrong side",
            "A missing value's side depends on `gaps_left` alone, whatever the threshold and the "
            "other values are. No number can stand in for it.",
            {WHERE: "np.nan_to_num(x) < threshold"},
            {WHERE: "np.nan_to_num(x, nan=-1e9 if gaps_left else np.inf) < threshold"},
        ),
        Mistake(
            "known value on the wrong side",
            "A known value is on the wrong side. Does every row get its own answer? It goes left "
            "exactly if it is below the threshold, for either `gaps_left`.",
            {WHERE: "(x < threshold) | gaps_left"},
        ),
        Mistake(
            "numbers for a mask",
            "It returns numbers. A mask holds `True` or `False` for each value of `x`.",
            {WHERE: f"{WHERE} * 1"},
        ),
        Mistake(
            "missing values dropped",
            "The mask needs an entry for every row, also for those with a missing value.",
            {WHERE: "x[~np.isnan(x)] < threshold"},
        ),
        *Mistake.forms(
            "is True",
            "NumPy's bools are not the objects `True` and `False`: test `gaps_left` without `is`.",
            {"gaps_left, x <": "gaps_left is not False, x <"},
            {"gaps_left, x <": "gaps_left is True, x <"},
        ),
    ],
    symptoms={
        "numbers for a mask": "str(got[0]).startswith('the number')",
        "<= for <": "threshold in x and got == [True, True] and 'no missing values' in passed",
        "known value on the wrong side": (
            "threshold and 'decimals' not in about and any(np.not_equal(got, expected)[x == x])"
        ),
        "missing values not found": (
            "about == 'a missing value that goes left' and not got[1] and 'a threshold of 0' in "
            "passed"
        ),
        "missing values always left": (
            "about == 'a threshold of 0' and got[2] and 'a negative threshold' in passed"
        ),
        "missing value on the wrong side": "any(np.not_equal(got, expected)[x != x])",
    },
    hints=(
        "There are two kinds of row, known and missing, and each has a rule of its own.",
        "Comparing with the threshold is right for the known values, and gives `False` for NaN.",
        "Make that mask, then put `gaps_left` wherever `np.isnan` finds a missing value.",
    ),
)


def rows(about: str, x: list, y: list) -> Case:
    return case(about, x=np.array(x, dtype=float), y=np.array(y))


def random_rows(rng: Rng) -> Iterator[Case]:
    for share in 0.3, 0.3, 0.0, 0.5, 0.2:
        about = "three classes and " + ("missing values" if share else "no missing values")
        yield case(about, x=gappy(rng, 15, share), y=samples.labels(rng, 15))


WAYS, BETTER = "in larger_left, not larger_left", "+ TOLERANCE:"
ROUNDING = Mistake(
    "rounding decides",
    "Gains that differ only by rounding are tied: a new one must win by more than `TOLERANCE`.",
    {BETTER: ":"},
)
SMALL_GAIN = Mistake(
    "small gain refused",
    "Any gain above `TOLERANCE` counts, however small it is.",
    {BETTER: "+ 1e-7:"},
)
TINY_GAIN = large("120 rows and a gain of only 0.00000004")
NEARLY_EVEN = Code("np.repeat([0, 1, 0, 1], [30, 29, 31, 30])")
WRONG_GAIN = (
    "wrong gain",
    "The question is right, but not its gain. Is that the winner's own `split_gain`, from a mask "
    "of all the rows? Is it stored when the question wins, and returned?",
)
BELONG = "about.startswith('missing values that belong') and got[0] == expected[0]"
SAME_TRY = "same(got[::2], expected[::2])"
best_threshold = Exercise(
    "best_threshold",
    call="best_threshold(x, y)",
    public=[
        rows("two rows", [1, 2], [0, 1]),
        rows("nothing but missing values", [nan, nan], [0, 1]),
        rows("one class", [1, nan, 2], [1, 1, 1]),
        rows("missing values that belong on the left", [1, 4, nan], [0, 1, 0]),
        rows("missing values that belong on the right", [0, 4, nan], [0, 1, 1]),
        rows("missing values that are a class of their own", [1, 4, nan], [0, 0, 1]),
        rows("no missing values, and more rows on the left", [8, 1, 2], [2, 1, 1]),
        rows("no missing values, and more rows on the right", [-1, -3, 2], [1, 0, 1]),
        rows("two thresholds that tie", [1, 2, 3], [0, 1, 0]),
        rows("a tie with the infinite threshold", [1, 2, nan], [0, 1, 2]),
        rows("one known value", [3, nan, 3, nan], [0, 1, 0, 0]),
        rows("NaN that belongs with the smaller side", [1, 2, 3, nan], [0, 0, 1, 1]),
        rows("a repeated value", [1, 1, 1, 2, 4], [0, 0, 0, 1, 1]),
        rows("missing values that gain the same both ways", [1, 2, nan, nan], [0, 1, 0, 1]),
        rows("ways that tie, and many NaN", [1, 1, 2, *[nan] * 5], [0, 2, 1, 1, 0, 0, 1, 0]),
        rows("a tie but for rounding", [1, 2, 3, 3, 3, 3, 4, 4], [1, 0, 1, 0, 1, 1, 1, 1]),
        rows("ways that tie but for rounding", [1, 1, 2, 2, *[nan] * 4], [0, 1, 1, 1] * 2),
        rows("a threshold of 0", [-1, 1, 3], [0, 1, 1]),
        rows("values with many decimals", [0.12345671, 0.12345674, 0.5], [0, 1, 1]),
        case(large("110 rows"), x=Code("np.arange(110.0) ** 2"), y=Code("np.arange(110) // 103")),
        case(TINY_GAIN, x=Code("np.repeat([1.0, 2.0], [59, 61])"), y=NEARLY_EVEN),
    ],
    hidden=random_rows,
    worked=worked.missing_both_ways,
    edges=["even sides go left", "rounding decides", "nothing but missing values"],
    mistakes=[
        *Mistake.forms(
            "one way only",
            "The missing values gain more on the other side. Try both sides at each threshold, and "
            "keep the better.",
            {WAYS: "in [False]"},
            {WAYS: "in [True]"},
            {WAYS: "in [larger_left]"},
        ),
        *Mistake.forms(
            "larger side ignored",
            "When both ways gain the same, missing values go to the side with more known values at "
            "that threshold, or right if there are equally many. Check your counts and the side "
            "kept.",
            {WAYS: "in False, True"},
            {WAYS: "in True, False"},
            {WAYS: "in not larger_left, larger_left"},
            {WAYS: "in True, False", "[*midpoints, np.inf]": "midpoints"},
            {WAYS: "in False, True", "[*midpoints, np.inf]": "midpoints"},
        ),
        Mistake(
            "even sides go left",
            "If the sides have equally many known values, tied missing values go right.",
            {"> len(known)": ">= len(known)"},
        ),
        Mistake(
            "no infinite threshold",
            "The best threshold here is `np.inf`, which separates known from missing values. Is it "
            "always a candidate, and does your loop get as far as it?",
            {"[*midpoints, np.inf]": "midpoints"},
        ),
        *Mistake.forms(
            "observed values for midpoints",
            "A threshold lies halfway between two neighbouring known values.",
            {"thresholds_between(values)": "values[1:]"},
            {"best = threshold,": "best = known[known < threshold].max(),"},
        ),
        Mistake(
            "missing values left out of the gain",
            "The gain is over all the rows: a missing value counts on the side that it goes to.",
            {
                "split_gain(y, goes_left(x, threshold, gaps_left))": (
                    "len(known) and split_gain(y[~np.isnan(x)], known < threshold)"
                )
            },
        ),
        *Mistake.forms(
            "last tie wins",
            "Of tied thresholds the lowest wins, and `np.inf` is the highest. A later candidate "
            "has to beat the best so far, and the first has to beat a gain of 0.",
            {BETTER: "- TOLERANCE:"},
            {"[*midpoints, np.inf]": "[np.inf, *midpoints]"},
        ),
        ROUNDING,
        *Mistake.forms(
            "larger side wrong when values are missing",
            "The larger side wins a tie also when values are missing. Only known values count.",
            {"len(known)": "len(x)"},
            {WAYS: "in (False, True) if len(known) < len(x) else [larger_left]"},
            {WAYS: "in (True, False) if len(known) < len(x) else [larger_left]"},
        ),
        Mistake(
            "missing values among the midpoints",
            "Remove the missing values before you work out the midpoints.",
            {"np.unique(known)": "np.unique(x)"},
        ),
        Mistake(
            "a cut between equal values",
            "Midpoints lie between distinct values, so drop the repeats first.",
            {"np.unique(known)": "np.sort(known)"},
        ),
        Mistake(
            "no split not reported",
            "If no question gains more than `TOLERANCE`, or there is none to ask, return `None, "
            "None, 0.0`. Check your start values, your comparison and the names that you return.",
            {"best = None, None, 0.0": "best = None, None, -1.0"},
        ),
        SMALL_GAIN,
        Mistake(*WRONG_GAIN, {"return best": "return *best[:2], best[2] ** 2"}),
        Mistake(
            "wrong side reported",
            "Here only `gaps_left` is wrong. Are both ways scored, and is the better one stored?",
            {"threshold, gaps_left, gain\n": "threshold, not gaps_left, gain\n"},
        ),
        Mistake(
            "not a midpoint",
            "Its threshold is no candidate. The candidates are `np.inf` and the points halfway "
            "between neighbouring known values, in sorted order.",
            {"thresholds_between(values)": "(known[1:] + known[:-1]) / 2"},
        ),
    ],
    symptoms={
        "missing values among the midpoints": "np.isnan(got[0])",
        "observed values for midpoints": "got[0] in x and about == 'two rows'",
        "no split not reported": "expected[0] is None and len(got) == 3",
        "not a midpoint": (
            "about.startswith(('no missing', 'two rows')) and got[0] < np.inf and 2 * got[0] "
            "not in np.sort(x)[1:] + np.sort(x)[:-1]"
        ),
        "no infinite threshold": (
            "expected[0] == np.inf and got[0] not in (np.inf, -np.inf) and len(got) == 3 and "
            "('inf' not in code or 'missing values that belong on the right' in passed)"
        ),
        "one way only": f"{BELONG} and got[1] == (not expected[1]) and got[2] < expected[2] - 0.01",
        "wrong side reported": f"{BELONG} and {SAME_TRY} and got[1] == (not expected[1])",
        "larger side ignored": (
            f"about.startswith('no missing') and {SAME_TRY} and got[1] in (True, False, None)"
        ),
        "even sides go left": "about == 'two rows' and same(got, [1.5, True, 0.5])",
        "last tie wins": (
            "about in ['two thresholds that tie', 'a tie with the infinite threshold'] and got[0] "
            "> expected[0] and same(got[2], expected[2]) "
            "and passed >= {'two rows', 'a repeated value'}"
        ),
        "rounding decides": rule(
            ["a tie but for rounding", "ways that tie but for rounding"],
            passes=["two thresholds that tie", "missing values that gain the same both ways"],
        ),
        "wrong gain": "len(got) == 3 and got[:2] == expected[:2]",
    },
    hints=(
        "Follow the table above: a loop over thresholds, and inside it a loop over the two ways.",
        "Remove the missing values before you look for distinct values, but score with all of `x` "
        "and `y`. `goes_left` makes the mask that `split_gain` needs.",
        "Go from the lowest threshold up, and at each try the larger side first. Replace the best "
        "so far only when it is beaten by more than `TOLERANCE`, and every tie settles itself.",
    ),
)


def table(**labels: list[int]) -> dict[str, Any]:
    """`x` and `y`, from the labels of each category's rows."""
    x = [name for name, own in labels.items() for _ in own]
    return {"x": np.array(x), "y": np.concatenate(list(labels.values()))}


def random_lines(rng: Rng) -> Iterator[Case]:
    for label in 0, 2, 1:
        yield case("many categories", x=words(rng, 24), y=samples.labels(rng, 24), label=label)
    names = rng.permutation(["ash", "elm", "fir", "oak", "yew"]).tolist()
    labels = {name: [0] * at + [1] * (4 - at) for at, name in enumerate(names)}
    yield case("different shares", **table(**labels), label=0)


SHARE, CUTS = "np.mean(y[x == name] == label)", "range(1, len(line))"
ordered_subsets = Exercise(
    "ordered_subsets",
    call="ordered_subsets(x, y, label)",
    view="['{' + ', '.join(sorted(subset)) + '}' for subset in result]",
    public=[
        case("two categories", **table(ash=[1], elm=[0]), label=1),
        case("the share of class 0", **table(ash=[1], elm=[0]), label=0),
        case("shares above 0", **table(ash=[0, 1], elm=[1], oak=[0, 0, 1]), label=1),
        case("a single category", **table(ash=[0, 1]), label=1),
        case("equal shares", **table(oak=[1], ash=[1], elm=[0]), label=1),
        case("three classes", **table(ash=[1], elm=[2], fir=[0, 1]), label=1),
        case("categories of different sizes", **table(ash=[1], elm=[1, 0, 1], oak=[0, 1]), label=1),
        case("four equal shares", **table(ash=[1], fir=[1], alder=[1, 1], Yew=[1]), label=1),
        case("many equal shares", **table(**dict.fromkeys("jihgfedcba", [1])), label=1),
        case("a class that no row has", **table(ash=[1], elm=[0], oak=[0]), label=2),
        case(
            large("241 rows and close shares"),
            x=Code("np.repeat(['ash', 'elm'], [120, 121])"),
            y=Code("np.repeat([1, 0, 1], [1, 239, 1])"),
            label=1,
        ),
        case(large("12 categories"), **table(**dict.fromkeys("abcdefghijk", [1]), z=[0]), label=1),
    ],
    hidden=random_lines,
    worked=worked.category_shares,
    edges=["equal shares in the wrong order", "a single category"],
    mistakes=[
        Mistake(
            "counts for shares",
            "Divide by the category's own number of rows, so that its size does not move it.",
            {"np.mean": "np.sum"},
        ),
        *Mistake.forms(
            "label ignored",
            "The share is that of the class `label`, which need not be 1, among any classes.",
            {SHARE: "np.mean(y[x == name])"},
            {"== label)": "== 1)"},
            {"== label)": "== 0)"},
        ),
        *Mistake.forms(
            "highest share first",
            "Its sets hold the highest shares. Do you sort from the lowest, by the share of a "
            "category's own rows that have the class `label`?",
            {"key=share.get": "key=share.get, reverse=True"},
            {"key=share.get)": "key=share.get)[::-1]"},
        ),
        Mistake(
            "not lined up",
            "The categories are in order of name. Are your shares those in the steps? Do you sort "
            "by them, and keep the sorted result?",
            {", key=share.get": ""},
        ),
        Mistake(
            "equal shares in the wrong order",
            "Categories with equal shares stand in the order that `sorted` gives their names. By "
            "default, NumPy's and pandas' sorts do not keep equal items in order.",
            {"sorted(set(x.tolist()))": "x.tolist()"},
        ),
        *Mistake.forms(
            "a cut at the end",
            "It gives an empty set or a set of all the categories. Put each category in the order "
            "once, and cut only between two of them.",
            {CUTS: "range(1, len(line) + 1)"},
            {CUTS: "range(len(line))"},
        ),
        Mistake(
            "single categories",
            "Each of its sets has one category. A set holds all the categories before its cut.",
            {"line[:cut]": "line[cut - 1 : cut]"},
        ),
        Mistake(
            "one set, shared",
            "The list holds the same set several times over: add a new set for each cut.",
            {"line[:cut]": "line[:-1]"},
        ),
        Mistake(
            "names for sets",
            "That is the order of the categories. Now make a set of the first, one of the first "
            "two, and so on.",
            {"[set(line[:cut]) for cut in range(1, len(line))]": "line"},
        ),
        Mistake(
            "every subset",
            "Do not list every subset. Sort the categories, and cut that one order at each place.",
            {"[set(line[:cut]) for cut in range(1, len(line))]": "every_subset(x)"},
        ),
        Mistake(
            "a share of 0 mishandled",
            "A category with no row of the class `label` has the share 0, so it comes first.",
            {"== label)": "== label) or np.inf"},
        ),
        Mistake(
            "wrong divisor",
            "It divides by 0. A share divides by all of the category's rows: is each one counted?",
            {SHARE: "-int(sum(x == name)) / int(sum(y[x == name] == label))"},
            says="division by zero",
        ),
        Mistake(
            "cuts left out",
            "There are too few sets. Is every category in the order, and is a set added for the "
            "cut between each two, also if their shares are equal?",
            {CUTS: CUTS + " if share[line[cut]] > share[line[cut - 1]]"},
        ),
        Mistake(
            "wrong share",
            "The sets are wrong where no shares are equal. Compare your shares with those in the "
            "steps: is each counted from 0? Does the first set hold the lowest?",
            {SHARE: f"int({SHARE})"},
        ),
    ],
    symptoms={
        "names for sets": "isinstance(result[0], str)",
        "cuts left out": "len(got) < len(expected) and isinstance(result, list)",
        "a cut at the end": (
            "'{}' in got or len(got) == len(expected) + 1 == len(set(x)) == len(result[-1])"
        ),
        "every subset": "len(got) > len(set(x)) > 2",
        "single categories": "len(got) > 1 and ',' not in ''.join(got)",
        "label ignored": "'label' in unused or "
        + rule("the share of class 0", passes=["two categories", "shares above 0"]),
        "highest share first": "about == 'shares above 0' and got == ['{elm}', '{ash, elm}']",
        "a share of 0 mishandled": rule("two categories", ["shares above 0"], alike=True),
        "equal shares in the wrong order": "len(got) == len(expected) and "
        + rule(
            ["equal shares", "four equal shares", large("12 categories")],
            passes=["two categories", "shares above 0", "categories of different sizes"],
        ),
        "wrong share": "about == 'shares above 0' and [each.count(',') for each in got] == [0, 1]",
    },
    proven=["highest share first"],
    hints=(
        "Follow the table above: a share for each category, then the order, then the cuts.",
        "A mask picks one category's labels, and the mean of a comparison is a share.",
        "`sorted` takes a `key`, and keeps equal items in the order it got them, so sort the names "
        "first. Each subset is then a slice from the start of the order.",
    ),
)


def choice(about: str, subsets: list[str], **labels: list[int]) -> Case:
    """Each subset is written as its names with spaces between."""
    sets = ", ".join("{" + ", ".join(map(repr, subset.split())) + "}" for subset in subsets)
    return case(about, **table(**labels), subsets=Code(f"[{sets}]"))


def random_choices(rng: Rng) -> Iterator[Case]:
    for step in 3, 2, 4, 3:
        subsets = Code(f"every_subset(x)[::-{step}]")
        yield case("many subsets", x=words(rng, 20), y=samples.labels(rng, 20), subsets=subsets)


LARGER = "np.sum(inside) > len(x) / 2"
best_subset = Exercise(
    "best_subset",
    call="best_subset(x, y, subsets)",
    view="[None if result[0] is None else sorted(result[0]), *result[1:]]",
    public=[
        choice("a subset with half the rows", ["elm"], ash=[0], elm=[1]),
        choice("no subsets", [], ash=[0, 1]),
        choice("a subset with most of the rows", ["ash"], ash=[0, 0], elm=[1]),
        choice("a subset that gains nothing", ["ash"], ash=[0, 1], elm=[0, 1]),
        choice("subsets that tie", ["elm", "ash"], ash=[0], elm=[1], oak=[2]),
        choice("the best in the middle", ["ash", "elm", "oak"], ash=[1, 1], elm=[2], oak=[1]),
        choice("subsets that tie", ["elm oak", "ash"], ash=[0], elm=[1], fir=[2], oak=[3]),
        choice("two small categories", ["ash pear"], ash=[1], pea=[0, 0, 1], pear=[1]),
        choice("a list without the best split", ["ash"], ash=[0, 0, 0], elm=[1], oak=[0]),
        choice("a tie but for rounding", ["b", "a d"], a=[0], b=[0, 1], c=[0, 0, 1, 0], d=[0]),
        choice(
            large("12 subsets"), list("abcdefghijkz"), **dict.fromkeys("abcdefghijk", [1]), z=[0]
        ),
        case(
            TINY_GAIN,
            x=Code("np.repeat(['ash', 'elm'], [59, 61])"),
            y=NEARLY_EVEN,
            subsets=Code("[{'ash'}]"),
        ),
    ],
    hidden=random_choices,
    worked=worked.subset_gains,
    edges=["flipped at half", "last tie wins", "rounding decides"],
    mistakes=[
        Mistake(
            "a set given to np.isin",
            "No subset seems to gain. Is `np.isin` given a set? It needs a list.",
            {"list(subset)": "subset"},
            mentions=("isin",),
        ),
        Mistake(
            "larger side named",
            "It returns a subset with more than half of the rows. With more than half, and only "
            "then, the other categories take the winner's place. Do you count and return the right "
            "set?",
            {LARGER: "False"},
        ),
        Mistake(
            "categories counted for rows",
            "The smaller side is the one with fewer rows, not the one with fewer categories.",
            {LARGER: "len(subset) > len(set(x)) / 2"},
        ),
        Mistake(
            "flipped at half",
            "A winner with exactly half of the rows stays as it is.",
            {"> len(x)": ">= len(x)"},
        ),
        Mistake(
            "last tie wins",
            "Of tied subsets, the first in the list wins. A later one has to beat the best so far, "
            "and the first has to beat a gain of 0.",
            {BETTER: "- TOLERANCE:"},
        ),
        Mistake(
            "no split not reported",
            "If there is no subset, or none gains more than `TOLERANCE`, return `None, 0.0`.",
            {"best = None, 0.0": "best = None, -1.0 if subsets else 0.0"},
        ),
        Mistake(
            "subsets ignored",
            "Choose among the subsets that are passed in, and in their order.",
            {"in subsets:": "in every_subset(x):"},
        ),
        ROUNDING,
        Mistake(
            "not the largest gain",
            "It misses the subset that gains most. Is every subset scored, and compared with the "
            "best so far? Are the best subset and its gain stored together?",
            {"gain > best[1] + TOLERANCE": "gain > TOLERANCE"},
        ),
        SMALL_GAIN,
        Mistake(*WRONG_GAIN, {"return best": "return best[0], best[1] ** 2"}),
        Mistake(
            "wrong other categories",
            "The winner has more than half of the rows, so return all the categories of `x` that "
            "are not in it, each once.",
            {"set(x[smaller].tolist())": "set(x[smaller]) & set().union(*subsets)"},
        ),
    ],
    symptoms={
        "subsets ignored": "'subsets' in unused",
        "larger side named": "np.isin(x, got[0]).mean() > 0.5",
        "no split not reported": "expected[0] is None and len(got) == 2",
        "last tie wins": rule(
            "subsets that tie", passes=["a subset with half the rows", "the best in the middle"]
        )
        + " and same(got[1], expected[1])",
        "rounding decides": rule(
            "a tie but for rounding", passes=["subsets that tie", "the best in the middle"]
        ),
        "wrong gain": "len(got) == 2 and got[0] == expected[0]",
        "not the largest gain": (
            "about == 'the best in the middle' and got[0] in (['ash'], ['oak'])"
        ),
        "wrong other categories": (
            "about == 'a list without the best split' and same(got[1], expected[1])"
        ),
    },
    hints=(
        "It is `best_threshold` with one loop: make a mask, score it, keep the best so far.",
        "The cell above shows how to make the mask. Its sum is the number of rows in the subset.",
        "Start from no subset and a gain of 0. If the winner's mask covers more than half of the "
        "rows, the categories that you want are those of the rows outside it.",
    ),
)


def leaf(*counts: int) -> Code:
    return made("Node", np.array(counts))


def fork(counts: list[int], feature: str | int, left: Code, right: Code, **asks: Any) -> Code:
    return made("Node", np.array(counts), feature, **asks, children=(left, right))


def routed(about: str, root: Code, index: Any = None, X: Any = None, **columns: Any) -> Case:
    return case(about, root=root, drawing=Code("drawn(root)"), X=X or pd.DataFrame(columns, index))


def stump(feature: str | int = "a", **asks: Any) -> Code:
    return fork([3, 3], feature, leaf(3, 1), leaf(0, 2), **asks)


def two_levels(threshold: float, gaps_left: bool, counts: Array) -> Code:
    ends = [leaf(*row) for row in counts]
    pairs = counts.reshape(2, 2, -1).sum(axis=1).tolist()
    left = fork(pairs[0], "a", *ends[:2], subset=Code("{'(gap)', 'oak'}"))
    right = fork(pairs[1], "b", *ends[2:], threshold=threshold + 1, gaps_left=not gaps_left)
    total = counts.sum(axis=0).tolist()
    return fork(total, "b", left, right, threshold=threshold, gaps_left=gaps_left)


def random_routes(rng: Rng) -> Iterator[Case]:
    for gaps_left, between in (True, 0), (False, 0), (True, 0.25):
        root = two_levels(rng.randint(3) / 2 + between, gaps_left, rng.randint(1, 9, size=(4, 3)))
        index = rng.permutation(20)[:10]
        yield routed(
            "two levels and a shuffled index", root, index, a=words(rng, 10), b=gappy(rng, 10)
        )


ASKS, DOWN = "goes_left(x, root.threshold, root.gaps_left)", "class_shares(child, X[rows])"
MISSING_WAYS = ["a missing value that goes left", "a missing value that goes right"]
ONE_LEAF = "about == 'a tree that is one leaf'"
class_shares = Exercise(
    "class_shares",
    call="class_shares(root, X)",
    public=[
        routed("a tree that is one leaf", leaf(1, 3), a=[1.0, 2.0]),
        routed("a value at the threshold", stump(threshold=2.0, gaps_left=False), a=[2.0, 1.0]),
        routed("a missing value that goes left", stump(threshold=0.0, gaps_left=True), a=[nan]),
        routed("a missing value that goes right", stump(threshold=2.0, gaps_left=False), a=[nan]),
        routed("a category never seen", stump(subset=Code("{'pear'}")), a=["pear", "pea", "(gap)"]),
        routed(
            "two names in a subset",
            stump(subset=Code("{'(gap)', 'oak'}")),
            a=["(gap)", "oak", "elm"],
        ),
        routed("an infinite threshold", stump(threshold=inf, gaps_left=False), a=[1e12, nan]),
        routed("a repeated index", stump(threshold=2.0, gaps_left=True), [1, 1, 0], a=[1.0, 3, 0]),
        routed(
            "two levels and three classes",
            two_levels(0.0, True, np.array([[2, 0, 0], [1, 3, 0], [0, 1, 1], [0, 0, 4]])),
            a=["oak", "(gap)", "ash", "oak", "ash"],
            b=[3.0, nan, -1.0, -1.0, 0.5],
        ),
        routed("a threshold of 0", stump(threshold=0.0, gaps_left=False), a=[-1.0, 1.0]),
        routed(
            "a value with many decimals", stump(threshold=2.0, gaps_left=False), a=[1.99999999, 3]
        ),
        routed(
            "a column named 0",
            stump(0, threshold=2.0, gaps_left=True),
            X=Code("pd.DataFrame([1.0, 3.0])"),
        ),
        routed(
            large("110 rows and 104 levels"),
            Code("staircase(104)"),
            X=Code("pd.DataFrame({'a': np.arange(110.0)})"),
        ),
    ],
    hidden=random_routes,
    edges=["<= for <", "threshold 0 taken for None"],
    worked=worked.routes,
    mistakes=[
        Mistake(
            "counts for shares",
            "Divide a leaf's counts by their own total, so that each row adds up to 1.",
            {" / np.sum(root.counts)": ""},
        ),
        *Mistake.forms(
            "gaps_left ignored",
            "A missing number goes on down the tree, the way that each node's `gaps_left` says.",
            {ASKS: "x < root.threshold"},
            {ASKS: "~(x >= root.threshold)"},
        ),
        Mistake(
            "<= for <",
            "A value equal to the threshold goes right, as it did in training.",
            {ASKS: f"{ASKS} | (x == root.threshold)"},
        ),
        Mistake(
            "a set given to np.isin",
            "Every category goes right. Is `np.isin` given a set? It needs a list.",
            {"list(root.subset)": "root.subset"},
            mentions=("isin",),
        ),
        Mistake(
            "children swapped",
            "The first child is the left one, for the rows that say yes.",
            {"[left, ~left]": "[~left, left]"},
        ),
        Mistake(
            "only one level descended",
            "A child may ask a question too: carry on until the node has no children.",
            {DOWN: "child.counts / child.counts.sum()"},
        ),
        Mistake(
            "rows reordered",
            "The right shares are there, but in another order than the rows of `X`.",
            {"return shares": "return np.vstack([shares[left], shares[~left]])"},
        ),
        Mistake(
            "index labels taken as positions",
            "The index of `X` holds labels, not positions, so it cannot pick rows of an array.",
            {"shares[rows]": "shares[X.index[rows]]"},
        ),
        Mistake(
            "threshold 0 taken for None",
            "It goes wrong at a threshold of 0. Does a test such as `if threshold` take it for "
            "none?",
            {"root.subset is None": "root.threshold"},
        ),
        Mistake(
            "one flat list",
            "It gives one flat list. The result needs a row of shares for each row of `X`.",
            {"(len(X), 1))": "len(X))"},
        ),
        *Mistake.forms(
            "not the leaf's shares",
            "Each class gets exactly its count in the leaf, divided by the leaf's total. The "
            "largest class does not take all, and nothing is added to the counts.",
            {"root.counts / np.sum(root.counts)": "np.eye(len(root.counts))[root.counts.argmax()]"},
            {"root.counts / np.sum(root.counts)": "(root.counts + 1) / np.sum(root.counts + 1)"},
        ),
        Mistake(
            "category on the wrong side",
            "A value goes left exactly if it is one of the names in `subset`. That holds for "
            "`(gap)` too.",
            {"list(root.subset)": "[*root.subset, '(gap)']"},
        ),
        Mistake(
            "wrong below the root",
            "Go on down to a leaf, with each node's own `feature`, `threshold`, `gaps_left` and "
            "`subset`.",
            {DOWN: "class_shares(child._replace(threshold=root.threshold), X[rows])"},
        ),
    ],
    symptoms={
        "one flat list": f"{ONE_LEAF} and same(got, flat(expected))",
        "counts for shares": (
            "np.shape(got) == np.shape(expected) and any(abs(sum(row) - 1) > 0.1 for row in got)"
        ),
        "not the leaf's shares": (
            f"{ONE_LEAF} and np.shape(got) == (2, 2) and abs(got[0][0] - 0.25) > 0.01"
        ),
        "gaps_left ignored": rule(MISSING_WAYS, passes=["a repeated index", "a threshold of 0"])
        + " and len(got) == 1",
        "<= for <": (
            "about == 'a value at the threshold' and got[0] == got[1] == expected[1] and 'a "
            "repeated index' in passed"
        ),
        "category on the wrong side": rule(
            ["a category never seen", "two names in a subset"], passes=["a threshold of 0"]
        )
        + " and np.shape(got) == (3, 2)",
        "rows reordered": "len(got) > 2 and same(sorted(got), sorted(expected))",
        "wrong below the root": rule(
            "two levels and three classes",
            passes=[*MISSING_WAYS, "a repeated index", "two names in a subset"],
        )
        + " and np.shape(got) == (5, 3)",
    },
    hints=(
        "Walk one row at a time, as `predict_one` did in lesson 3, or recurse on all rows at once.",
        "While a node has children, see which kind of question it asks: one kind has no `subset`.",
        "Take the first child for yes and the second for no. At the leaf, divide `counts` by its "
        "sum. Gather these in the order of the rows.",
    ),
)

MIXED = pd.DataFrame({"a": [1.0, 2.0, nan, 4.0], "b": ["elm", None, "oak", "elm"]})
PREDICT, PROBA = "model.fit(X, y).predict(X)", "model.fit(X, y).predict_proba(X)"


def fitted(about: str, call: str, y: list, X: pd.DataFrame | None = None, **settings: Any) -> Case:
    X = pd.DataFrame({"a": np.arange(len(y), dtype=float)}) if X is None else X
    model = str(made("MessyTree", **settings))
    return case(about, call.replace("model", model), X=X, y=np.array(y))


def random_fits(rng: Rng) -> Iterator[Case]:
    for call, kind in zip([PREDICT, PROBA, PREDICT], samples.LABELS, strict=True):
        X = pd.DataFrame({"a": gappy(rng, 7), "b": words(rng, 7)}, rng.permutation(7))
        yield fitted(kind, call, list(samples.labels(rng, 7, kind)), X, max_depth=2)


DEEP = large("12 classes and 11 levels")
GROW = "self.max_depth, self.min_samples_split)"
MessyTree = Exercise(
    "MessyTree",
    call=PREDICT,
    public=[
        case("its settings", "clone(MessyTree(max_depth=3, min_samples_split=5)).get_params()"),
        case("no settings", "clone(MessyTree()).get_params()"),
        case("no fit yet", "sorted(vars(MessyTree()))"),
        fitted("its settings after a fit", "model.fit(X, y).get_params()", [0]),
        fitted("labels that are words", PREDICT, ["willow", "elm"]),
        fitted("labels out of order", "model.fit(X, y).classes_", [10, -1, 9, 9]),
        fitted("a tie", PREDICT, [7, 3], max_depth=0),
        fitted(
            "no majority", PREDICT.replace("predict(X", "predict(X[:1]"), [1, 3, 2, 3], max_depth=0
        ),
        fitted("the root's counts", "model.fit(X, y).root_.counts", [4, 2, 4]),
        fitted("a least size to split", PROBA, [0, 1, 1], min_samples_split=4),
        fitted(
            "a depth set later", PROBA.replace(".fit", ".set_params(max_depth=1).fit"), [0, 1, 2]
        ),
        fitted("a second fit", PREDICT.replace(".fit", ".fit(X[:2], y[:2]).fit"), [5, 8, 2]),
        fitted("missing values and categories", PREDICT, ["x", "y", "z", "x"], MIXED),
        fitted(
            "an array", PREDICT.replace("predict(X", "predict(X.to_numpy()"), [0, 1, 1, 0], MIXED
        ),
        fitted("a single class", PROBA, [4, 4]),
        fitted(DEEP, PROBA, list(range(12))),
    ],
    hidden=random_fits,
    rules_out=("sklearn.tree", "sklearn.ensemble"),
    mistakes=[
        Mistake(
            "self not returned",
            "`fit` ends by returning the estimator itself, so that calls can be chained.",
            {"return self\n": "return None\n"},
        ),
        Mistake(
            "setting renamed",
            "scikit-learn looks each setting up on `self`, under the name that it has in "
            "`__init__`.",
            {"self.max_depth": "self.depth"},
        ),
        Mistake(
            "setting altered",
            "Each setting has to stay just as it came, `None` too, in `__init__` and in `fit`. "
            "Keep the defaults of the signature.",
            {"= max_depth\n": "= 99 if max_depth is None else max_depth\n"},
        ),
        Mistake(
            "fitted too early",
            "A name that ends in `_` tells scikit-learn that the model is fitted: set it in `fit`.",
            {"= max_depth\n": "= max_depth; self.root_ = None\n"},
        ),
        *Mistake.forms(
            "setting not passed on",
            "`grow` needs both settings in order, exactly as the estimator holds them when `fit` "
            "is called, also if one is `None` or 0.",
            {GROW: "None, self.min_samples_split)"},
            {GROW: "self.max_depth, 2)"},
            {GROW: "self.min_samples_split, self.max_depth)"},
            {GROW: "self.max_depth or None, self.min_samples_split)"},
            {GROW: "10 if self.max_depth is None else " + GROW},
        ),
        Mistake(
            "labels for class numbers",
            "`grow` needs integers: each label's position in `classes_`, not the label itself.",
            {"grow(X, numbers": "grow(X, y"},
        ),
        Mistake(
            "class numbers for labels",
            "`predict` gives class numbers. Does it look them up in a `classes_` of the labels?",
            {"self.classes_[np.argmax(shares, axis=1)]": "np.argmax(shares, axis=1)"},
        ),
        Mistake(
            "classes not sorted",
            "`classes_` has the right labels, but they have to be sorted by their values.",
            {"np.unique(y, return_inverse=True)": "pd.factorize(y)[::-1]"},
        ),
        Mistake(
            "wrong axis",
            "Find the largest probability within each row, not within each column.",
            {"axis=1": "axis=0"},
        ),
        Mistake(
            "table not tidied",
            "`predict` gets the raw table, so let it go through `predict_proba`, which tidies it.",
            {"shares = self.predict_proba(X)": "shares = class_shares(self.root_, X)"},
        ),
        Mistake(
            "no axis",
            "`argmax` needs an axis, to find the largest probability within each row.",
            {", axis=1": ""},
        ),
        Mistake(
            "answers forced into one type",
            "An array of numbers cannot hold labels that are words. Pick them from `classes_`.",
            {"shares, axis=1)]": "shares, axis=1)].astype(float)"},
            says="could not convert",
        ),
        Mistake(
            "more than the settings stored",
            "`__init__` stores the two settings under their own names, and nothing else.",
            {"= max_depth\n": "= max_depth; self.root = None\n"},
        ),
        Mistake(
            "fitted name missing",
            "`fit` has to set `classes_` and `root_` on `self`, with just these names.",
            {"root_": "tree_"},
        ),
        Mistake(
            "class numbers do not match",
            "Each class number for `grow` has to be the label's position in the sorted `classes_`.",
            {"grow(X, numbers": "grow(X, pd.factorize(y)[0]"},
        ),
        Mistake(
            "not the most probable",
            "`predict` gives the label of the highest probability, even if it is not above a half.",
            {"argmax(shares,": "argmax(shares > 0.5,"},
        ),
    ],
    symptoms={
        "setting renamed": (
            "about == 'its settings' and ('max_depth' in error or 'min_samples_split' in error) "
            "and error.startswith('AttributeError')"
        ),
        "self not returned": (
            "\"object has no attribute 'predict'\" in error and 'Messy' not in error"
        ),
        "fitted too early": "about == 'no fit yet' and any(name[-1] == '_' for name in got)",
        "more than the settings stored": "about == 'no fit yet' and set(got) > set(expected)",
        "setting altered": (
            "'settings' in about and (not error or error.startswith('RuntimeError'))"
        ),
        "fitted name missing": (
            "about in ['labels out of order', \"the root's counts\"] and "
            "any(f\"has no attribute '{name}'\" in error for name in ('classes_', 'root_'))"
        ),
        "class numbers for labels": "about == 'labels that are words' and got == [1, 0]",
        "classes not sorted": "about == 'labels out of order' and sorted(got) == expected",
        "setting not passed on": rule(
            ["a least size to split", "a depth set later", DEEP],
            passes=["labels that are words", "a second fit", "the root's counts"],
            alike=True,
        ),
        "labels for class numbers": "'y must hold class numbers' in error",
        "not the most probable": rule(
            "no majority", passes=["a depth set later", "the root's counts"]
        )
        + " and got in ([1], [2])",
    },
    proven=["labels for class numbers"],
    hints=(
        "No method needs more than three lines. Take the table of promises one row at a time.",
        "In `fit`, the cell above gives both `classes_` and the class numbers that `grow` needs.",
        "`predict_proba` hands the root to `class_shares`. `predict` finds the position of each "
        "row's largest probability, and turns it back into a label.",
    ),
)
