"""Lesson 02: cases, known mistakes and hints."""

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


def leaf(about: str, y: Any, **settings: Any) -> Case:
    return case(about, self=made("DecisionTree", **settings), y=np.array(y))


def random_leaves(rng: Rng) -> Iterator[Case]:
    for criterion in "entropy", "gini":
        for kind in samples.LABELS:
            yield leaf(kind, samples.labels(rng, 10, kind), criterion=criterion)
    yield leaf("decimal numbers", samples.numbers(rng, 9), criterion="mse")
    yield leaf("whole numbers", rng.randint(9, size=11), criterion="mse")


# A set of strings has another order in each run of Python. An answer that takes the first item of
# one passes all of these once in 10**5 runs.
MANY_TIED = "jihgfedcba", "tsrqponmlk", "JIHGFedcba", "TSRQPONMLK", "9876543210"
WINNER = "classes[np.argmax(counts)]"
leaf_value = Exercise(
    "leaf_value",
    call="leaf_value(self, y)",
    public=[
        leaf("a single row", [4]),
        leaf("a tie", [10, 9]),
        leaf("a clear majority", [0, 1, 1]),
        leaf("the Gini criterion", [7, 3, 3, 7, 3], criterion="gini"),
        leaf("a rare label in the middle", [5, 5, 3, 8, 8, 8]),
        leaf("a negative label", [2, -1, -1]),
        leaf("decimal numbers under mse", [1.0, 6.5, 2.0, 2.7], criterion="mse"),
        leaf("whole numbers under mse", [1, 1, 0, -8, -1, -3], criterion="mse"),
        leaf("a mean of 0", [1, 2, -3], criterion="mse"),
        leaf("labels that are words", ["oak", "elm", "oak"]),
        leaf("a tie between words", ["oak", "birch", "birch", "oak", "ash"]),
        *(leaf("a tie between many words", list(letters)) for letters in MANY_TIED),
        leaf("three classes", [1, 5, 5, 0, 5, 9, 0, 1]),
        leaf("a tie whose smallest label comes first", [-9, 8, 8, -9]),
        leaf("a label of 0", [0, 0, 3]),
        case(
            large("150 rows in 13 classes"),
            self=made("DecisionTree"),
            y=Code("np.minimum(np.arange(150) // 9, 12)"),
        ),
    ],
    hidden=random_leaves,
    worked=worked.leaf_value,
    edges=["tie to the wrong label"],
    mistakes=[
        *Mistake.forms(
            "label picked without its count",
            "It picks a label by its place or its size, however rare. Print each label's count: "
            "is it right, and is the largest so far kept?",
            *({WINNER: each} for each in ("y[0]", "classes[0]", "classes[-1]")),
        ),
        *Mistake.forms(
            "position for label",
            "It confuses a label with its position among the classes, which `argmax` gives.",
            {WINNER: "np.argmax(counts)"},
            {WINNER: "y[np.argmax(counts)]"},
        ),
        Mistake(
            "count for label",
            "That is how often the winning label occurs, not the label itself.",
            {WINNER: "counts.max()"},
        ),
        *Mistake.forms(
            "rarest label",
            "It picks the least frequent label, not the most frequent.",
            {"argmax": "argmin"},
            {WINNER: "min(y, key=list(y).count)"},
        ),
        *Mistake.forms(
            "tie to the wrong label",
            "Of tied labels the smallest wins, wherever it stands in `y`.",
            {WINNER: "classes[counts == counts.max()][-1]"},
            {WINNER: "max(y, key=list(y).count)"},
            {WINNER: "min(classes[counts == counts.max()], key=str)"},
        ),
        *Mistake.forms(
            "labels taken as 0..k-1",
            "Labels can be words or negative, so `np.bincount` or a `range` cannot count them.",
            {WINNER: "np.bincount(y).argmax()"},
            {WINNER: "max(range(max(y) + 1), key=list(y).count)"},
        ),
        *Mistake.forms(
            "criterion ignored",
            "Only the criterion `'mse'` gives the mean, and any other gives the most frequent "
            "label. Does your test of `self.criterion` choose the right branch?",
            {'self.criterion == "mse":': "False:"},
            {'self.criterion == "mse":': "True:"},
            {'self.criterion == "mse":': 'self.criterion != "entropy":'},
            {'self.criterion == "mse":': "y.dtype == float:"},
        ),
        Mistake(
            "median for mean",
            "Under mse the answer is the mean, not the median.",
            {"np.mean": "np.median"},
        ),
        *Mistake.forms(
            "not one of the labels",
            "The result is not a label in `y`. Is it a count, a position, a starting value, or a "
            "label converted to another type?",
            *({WINNER: f"{kind}({WINNER})"} for kind in ("str", "int")),
        ),
    ],
    symptoms={
        "tie to the wrong label": (
            "'tie' in about and list(y).count(got) == list(y).count(expected) and passed >= {'a "
            "clear majority', 'the Gini criterion', 'a negative label', 'three classes'}"
        ),
        "criterion ignored": (
            "'criterion' not in code and self.criterion == 'mse' and 'a clear majority' in passed"
        ),
        "labels taken as 0..k-1": "error and 'bincount' in code and about == 'a negative label'",
        "not one of the labels": "len(y) == 1 and isinstance(got, int | str)",
    },
    proven=["tie to the wrong label"],
    hints=(
        "There are two situations, and `self.criterion` says which one you are in.",
        "For classes, count each label as you did for entropy, but this time keep the labels too.",
        "Find the position of the largest count, and return the label at that position. The labels "
        "come sorted, so the tie rule takes care of itself.",
    ),
)


def node(about: str, y: Any, depth: int = 0, **settings: Any) -> Case:
    return case(about, self=made("DecisionTree", **settings), y=np.array(y), depth=depth)


def random_nodes(rng: Rng) -> Iterator[Case]:
    for _ in range(4):
        y, depth = rng.permutation(rng.randint(8, 14)) % 3, rng.randint(2, 7)
        rules = {
            "max_depth": depth + 1,
            "min_samples_split": len(y),
            "min_samples_leaf": len(y) // 2,
        }
        yield node("every rule just met", y, depth, **rules)
        for name, step in zip(rules, (-1, 1, 1), strict=True):
            yield node(f"{name} just missed", y, depth, **rules | {name: rules[name] + step})
    for limit in 1, 99:
        yield node(
            "min_impurity under mse", rng.randint(9, size=8), criterion="mse", min_impurity=limit
        )


SPLIT_RULE, LEAF_RULE = "len(y) < self.min_samples_split", "len(y) < 2 * self.min_samples_leaf"
DECIDES = "Is each test right, is it reached, and does a later line overwrite its result?"
PLAIN = "got in (True, False) and passed >= {'a mixed node and no limits', 'a pure node'}"
should_stop = Exercise(
    "should_stop",
    call="should_stop(self, y, depth)",
    public=[
        node("a mixed node and no limits", [0, 1, 0]),
        node("a pure node", [1, 1]),
        node("max_depth just reached", [0, 1], 2, max_depth=2),
        node("one level still to go", [0, 1, 0], 1, max_depth=2),
        node("max_depth already passed", [0, 1], 6, max_depth=5),
        node("a max_depth of 0", [0, 1], 0, max_depth=0),
        node("one row too few to split", [0, 1], min_samples_split=3),
        node("just enough rows to split", [0, 0, 1], min_samples_split=3),
        node("one row too few for two leaves", [0, 0, 1], min_samples_leaf=2),
        node("just enough rows for two leaves", [0, 1] * 3, min_samples_leaf=3),
        node("a pure node with depth to spare", [1, 1], max_depth=3),
        node("too few rows, with depth to spare", [0, 1], max_depth=3, min_samples_split=5),
        node("too small for leaves, with depth to spare", [0, 1], max_depth=3, min_samples_leaf=3),
        node("an impurity below min_impurity", [1.0, 5.0], criterion="mse", min_impurity=9),
        node("an impurity equal to min_impurity", [0, 1], criterion="gini", min_impurity=0.5),
        node("an impurity above min_impurity", [1.0, 5.0], criterion="mse", min_impurity=3.9),
        node("an excess that is only rounding error", [0, 1], min_impurity=0.9999999999999),
        node("a tiny impurity that is not rounding error", [0, 0.00001], criterion="mse"),
        node("a very deep node and no limits", [0, 1, 2], 1000),
        node("a max_leaves, which plays no part", [0, 1, 0], 2, max_leaves=2),
        node("labels that are words", ["oak", "elm"]),
        case(
            large("one odd label in 150"),
            self=made("DecisionTree"),
            y=Code("np.arange(150) // 149"),
            depth=0,
        ),
    ],
    hidden=random_nodes,
    worked=worked.stopping_rules,
    edges=[
        "0 taken for no limit",
        "only the exact depth stops",
        "rounding error decides",
        "a margin of its own",
    ],
    mistakes=[
        *Mistake.forms(
            "depth off by one",
            "A node stops once its depth equals `max_depth`, neither a level sooner nor later.",
            {"depth >= self": "depth > self"},
            {"depth >= self": "depth + 1 >= self"},
        ),
        Mistake(
            "only the exact depth stops",
            "A node that is deeper than `max_depth` has reached it too.",
            {"depth >= self": "depth == self"},
        ),
        Mistake(
            "None compared",
            "`max_depth` may be `None`, which cannot be compared with a number: test for it first.",
            {"self.max_depth is not None and ": ""},
        ),
        Mistake(
            "0 taken for no limit",
            "Python counts both 0 and `None` as false, but a `max_depth` of 0 is a real limit.",
            {"self.max_depth is not None": "bool(self.max_depth)"},
        ),
        *Mistake.forms(
            "wrong test of the rows",
            "It is wrong where the number of rows decides. A node needs `min_samples_split` rows, "
            f"and also twice `min_samples_leaf`. {DECIDES}",
            {SPLIT_RULE: "len(y) == self.min_samples_split - 1"},
            {LEAF_RULE: "len(y) < self.min_samples_leaf"},
            {SPLIT_RULE: "False"},
            {
                SPLIT_RULE: "len(y) < 2 * self.min_samples_split",
                "< 2 * self.min_samples_l": "< self.min_samples_l",
            },
        ),
        *Mistake.forms(
            "row minimum off by one",
            "A node with exactly the minimum number of rows may still be split.",
            {SPLIT_RULE: SPLIT_RULE.replace("<", "<=")},
            {LEAF_RULE: LEAF_RULE.replace("<", "<=")},
            {"len(y) < ": "len(y) <= "},
        ),
        *Mistake.forms(
            "equal impurity does not stop",
            "An impurity equal to `min_impurity` stops the node too. Do you compare the impurity "
            "itself, with `<=`, and is the tolerance added to the limit?",
            {"+ self.tolerance(y)": "- self.tolerance(y)"},
            {"<= self.min_impurity + self.tolerance(y)": "< self.min_impurity"},
            {"<= self.min_impurity": "< self.min_impurity"},
        ),
        Mistake(
            "rounding error decides",
            "An impurity over the limit by no more than `self.tolerance(y)` counts as equal to it.",
            {" + self.tolerance(y)": ""},
        ),
        *Mistake.forms(
            "min_impurity ignored",
            f"It does not stop a node whose impurity is at most `min_impurity`. {DECIDES}",
            {"self.min_impurity + ": ""},
            {" or pure_enough": ""},
        ),
        Mistake(
            "max_depth hides the other rules",
            "When `max_depth` is set but not reached, the other rules still have to be tested.",
            {"return too_deep or": "return too_deep if self.max_depth is not None else"},
        ),
        *Mistake.forms(
            "rules left out",
            "One of the docstring's four rules has no effect: depth, two on the number of rows, "
            "and impurity. Does each have a test that can stop the node?",
            {"len(y) < self.min_samples_split or len(y) < 2 * self.min_samples_leaf": "False"},
            {" or too_small or pure_enough": " or len(set(y)) == 1"},
        ),
        Mistake(
            "a margin of its own",
            "What counts as rounding error depends on the size of `y`, so use `self.tolerance(y)`.",
            {"+ self.tolerance(y)": "+ 1e-9"},
        ),
        Mistake(
            "wrong test of the depth",
            "It is wrong where the depth decides. A node stops if `depth` is `max_depth` or more, "
            f"and at no depth if that is `None`. {DECIDES}",
            {"depth >= self": "depth <= self"},
        ),
        Mistake(
            "wrong test of the impurity",
            "It is wrong where the impurity decides. A node stops if `self.impurity(y)` is "
            f"anywhere from 0 up to `min_impurity`. {DECIDES}",
            {"self.impurity(y) <=": "impurity_functions['entropy'](y) <="},
        ),
        Mistake(
            "stops with no reason",
            "It stops a mixed node that meets none of the four rules. Print each of your tests on "
            "this case, to find the one that is true.",
            {"too_deep or": "self.max_leaves is not None or too_deep or"},
        ),
    ],
    symptoms={
        "None compared": "'NoneType' in error and 'depth' in error",
        "rules left out": (
            "not code >= {'max_depth', 'min_samples_split', 'min_samples_leaf', 'min_impurity'} "
            "and 'getattr' not in code"
        ),
        "0 taken for no limit": rule(
            "a max_depth of 0", passes=["max_depth just reached", "one level still to go"]
        ),
        "stops with no reason": "('no limits' in about or 'no part' in about) and got == True",
        "wrong test of the depth": f"{PLAIN} and ('max_depth' in about or 'level' in about)",
        "wrong test of the rows": f"{PLAIN} and 'row' in about and self.max_depth is None",
        "equal impurity does not stop": rule(
            "an impurity equal to min_impurity",
            passes=["an impurity below min_impurity", "an impurity above min_impurity"],
        ),
        "wrong test of the impurity": f"{PLAIN} and about.startswith('an impurity')",
        "rounding error decides": rule(
            "an excess that is only rounding error",
            passes=["an impurity equal to min_impurity", "an impurity above min_impurity"],
        ),
    },
    proven=["None compared", "rules left out"],
    hints=(
        "Turn each line of the docstring into one test, and try each on the failing case.",
        "Compare the depth with `self.max_depth` only after making sure that it is not `None`.",
        "Add the tolerance to the impurity limit before you compare. Return `True` if any test "
        "holds, and remember to return `False` if none does.",
    ),
)


def table(about: str, columns: Any, y: Any, index: Any = None, **settings: Any) -> Case:
    X = pd.DataFrame(columns if isinstance(columns, dict) else {"a": columns}, index=index)
    return case(about, self=made("DecisionTree", **settings), X=X, y=np.array(y))


def random_tables(rng: Rng) -> Iterator[Case]:
    for kind, criterion in zip(samples.LABELS, ("entropy", "gini", "entropy"), strict=True):
        tree = made("DecisionTree", criterion=criterion, min_samples_leaf=rng.randint(1, 4))
        X, y = samples.frame(rng, 12, "cab", levels=7), samples.labels(rng, 12, kind)
        yield case(f"repeated values and {kind}", self=tree, X=X, y=y)
    for smallest in 1, 4:
        tree = made("DecisionTree", criterion="mse", min_samples_leaf=smallest)
        yield case(
            "numbers under mse", self=tree, X=samples.frame(rng, 11), y=samples.numbers(rng, 11)
        )


CUTS, MIDDLE = "range(smallest, len(y) - smallest + 1)", "midpoint(values[cut - 1], values[cut])"
BETTER, ORDER = "gain > best_gain + tolerance", 'np.argsort(column, kind="stable")'
GAIN = "information_gain(y, labels[:cut], labels[cut:], self.impurity)"
MIDPOINTS = "np.convolve(np.unique(X[got[0]]), [0.5, 0.5], 'valid')"
TOO_FEW = "min(cut, len(y) - cut) < smallest"
best_split = Exercise(
    "best_split",
    call="best_split(self, X, y)",
    public=[
        table("a single row", [1.0], [0]),
        table("two rows", [2.0, 5.0], [0, 1]),
        table("a constant column", [3.0, 3.0], [0, 1]),
        table("a pure node", [1.0, 2.0], [1, 1]),
        table("rows out of order", [5, 1, 2], [1, 0, 0]),
        table("a shuffled index", [4.0, 1.0, 6.0], ["oak", "elm", "oak"], index=[2, 0, 1]),
        table("a repeated index", [4.0, 1.0, 6.0], [5, 0, 7], index=[0, 0, 1], criterion="mse"),
        table("two tied thresholds", [5.0, 9.0, 11.0], [0, 1, 0], criterion="gini"),
        table("two tied columns", {"b": [5.0, 7.0], "a": [1.0, 2.0]}, [0, 1]),
        *(
            table("many tied columns", dict.fromkeys(names, [1, 2]), [0, 1])
            for names in ("abcdef", "fedcba", "uvwxyz", "zyxwvu")
        ),
        *(
            table("a tie that rounding error breaks", X, [0, 1, 2.0000000000001], criterion="mse")
            for X in ([1, 2, 3], {"a": [1, 2, 2], "b": [1, 1, 2]})
        ),
        table(
            "a gain that is only rounding error", [1, 1, 2, 2], [0, 1, 0, 1.000001], criterion="mse"
        ),
        table("a repeated value", [1.0, 2.0, 2.0, 4.0], [0, 0, 1, 1]),
        table("a repeated value before the best cut", [1.0, 1.0, 2.0], [0, 0, 1]),
        table("a split that gains nothing", [1.0, 1.0, 2.0, 2.0], [0, 1, 0, 1]),
        table("both classes on both sides", [1, 1, 2, 2, 2], [0, 1, 0, 1, 1], min_samples_leaf=2),
        table("a better cut after a worse one", [1, 2, 3, 4], [0, 9, 0, 20], criterion="mse"),
        table("a constant column before the best", {"a": [3, 3], "b": [1, 2]}, [0, 1]),
        table("a best column that is last", {"a": [1, 2, 3], "b": [1, 5, 2]}, [0, 1, 0]),
        table("a best column that is first", {"a": [1, 5, 2], "b": [1, 2, 3]}, [0, 1, 0]),
        table("a leaf minimum on the left", [1, 2, 3, 4, 5], [1, 0, 0, 0, 0], min_samples_leaf=2),
        table("a leaf minimum on the right", [1, 2, 3, 4, 5], [0, 0, 0, 0, 1], min_samples_leaf=2),
        table("too few rows for two leaves", [1, 2, 3], [0, 0, 1], min_samples_leaf=2),
        table(
            "rules that play no part",
            [1, 2],
            [0, 1],
            min_samples_split=9,
            max_depth=0,
            min_impurity=2,
        ),
        table("a small gain", [1, 2, 3, 4], [0.5, 0.5, 0.52, 0.51], criterion="mse"),
        table("children of different sizes", [4, 1, 7, 2, 3, 5, 8], [0, 0, 1, 0, 1, 1, 0]),
        table("a tiny gain that is not rounding error", [1, 2], [0, 0.00001], criterion="mse"),
        table("two columns out of order", {"a": [2, 1, 3], "b": [5, 1, 2]}, [1, 0, 0]),
        table("a column named 0, and a threshold of 0", {0: [-1, 1, 3], 1: [2, 1, 3]}, [0, 1, 1]),
        table("values with many decimals", [0.123456781, 0.123456784, 0.5], [0, 1, 1]),
        table(large("12 columns"), dict.fromkeys("abcdefghijk", [1, 1]) | {"l": [1, 2]}, [0, 1]),
        case(
            large("120 rows"),
            self=made("DecisionTree"),
            X=Code("pd.DataFrame({'a': (np.arange(120) // 2) ** 2})"),
            y=Code("np.arange(120) // 116"),
        ),
    ],
    hidden=random_tables,
    worked=worked.candidate_cuts,
    edges=[
        "rounding error decides",
        "a margin of its own",
        "constant column",
        "tie to the wrong split",
        "best starts below 0",
    ],
    mistakes=[
        *Mistake.forms(
            "observed values for midpoints",
            "A threshold lies halfway between two neighbouring values, not on one of them.",
            {MIDDLE: "values[cut]"},
            {MIDDLE: "values[cut - 1]"},
        ),
        *Mistake.forms(
            "unsorted candidates",
            "Neighbouring rows are neighbouring values only once the column is sorted.",
            {ORDER: "np.arange(len(y))"},
            {
                ORDER: "np.arange(len(y))",
                "labels[:cut], labels[cut:]": f"y[column < {MIDDLE}], y[column >= {MIDDLE}]",
            },
        ),
        Mistake(
            "labels out of step with rows",
            "The values are sorted but the labels are not: put both in the same order.",
            {"y[order]": "y"},
        ),
        *Mistake.forms(
            "index labels taken as positions",
            "A pandas column is indexed by row name, not position: use `.to_numpy()` on it first.",
            {"column[order]": "X[feature][order].to_numpy()"},
            {"column[order]": "X[feature][order]"},
            {"column[order]": "X[feature].iloc[order]"},
        ),
        Mistake(
            "a cut between equal values",
            "No threshold can part two equal values, so cut only where the value changes.",
            {"values[cut - 1] == values[cut]": "False"},
        ),
        Mistake(
            "constant column",
            "A column with one distinct value has no thresholds at all, which is not an error.",
            {"order = ": "max(np.diff(np.unique(column))); order = "},
        ),
        *Mistake.forms(
            "best so far not kept",
            "A later column wins, although its split is no better than an earlier one. Is the "
            "best gain updated at each better split, and kept from one column to the next?",
            {"column = ": "best_gain = 0.0; column = "},
            {"column = ": "best_feature = best_threshold = None; best_gain = 0.0; column = "},
        ),
        *Mistake.forms(
            "a column skipped",
            "It misses the best split of one column. Does the loop reach every column, use that "
            "column's own values, and compare its gain with the best so far?",
            {"X.columns:": "X.columns[:-1]:"},
            {"X.columns:": "X.columns[1:]:"},
            {"X.columns:": "X.columns[:1]:"},
            {"order = ": "if len(set(column)) == 1: break\n        order = "},
        ),
        *Mistake.forms(
            "tie to the wrong split",
            "Of tied splits the first column of `X` wins, then the lowest threshold. Do you search "
            "in that order, and does a later split take over only if it is better?",
            {BETTER: "gain >= best_gain"},
            {BETTER: "gain >= best_gain and gain > tolerance"},
            {BETTER: "gain >= best_gain - tolerance and gain > tolerance"},
            {BETTER: "gain >= best_gain + tolerance"},
        ),
        *Mistake.forms(
            "rounding error decides",
            "A split has to beat the best so far, or 0, by more than `self.tolerance(y)`.",
            {BETTER: "gain > best_gain"},
            {BETTER: "gain > best_gain + tolerance * (best_gain > 0)"},
        ),
        Mistake(
            "a split that gains nothing",
            "No split gains anything here. Does a split's gain have to be above 0 for it to win?",
            {BETTER: f"best_feature is None or {BETTER}"},
        ),
        *Mistake.forms(
            "leaf minimum ignored",
            "Both sides of a cut must keep at least `min_samples_leaf` rows.",
            {CUTS: "range(1, len(y))"},
            {CUTS: "range(smallest, len(y))"},
            {CUTS: "range(1, len(y) - smallest + 1)"},
        ),
        *Mistake.forms(
            "leaf minimum off by one",
            "A side with exactly `min_samples_leaf` rows is allowed: check the first and last cut.",
            {CUTS: "range(smallest, len(y) - smallest)"},
            {CUTS: "range(smallest + 1, len(y) - smallest + 1)"},
            {CUTS: "range(smallest + 1, len(y) - smallest)"},
        ),
        Mistake(
            "unweighted children",
            "Each child counts by its share of the rows, which `information_gain` sees to.",
            {GAIN: "self.impurity(y) - sum(map(self.impurity, np.split(labels, [cut]))) / 2"},
        ),
        Mistake(
            "criterion ignored",
            "It does not use the measure that the criterion sets, which is `self.impurity`.",
            {"labels[cut:], self.impurity": 'labels[cut:], impurity_functions["entropy"]'},
        ),
        Mistake(
            "impurity for gain",
            "The third result is the gain: the parent's impurity minus the children's.",
            {"best_threshold, best_gain\n": "best_threshold, self.impurity(y) - best_gain\n"},
        ),
        Mistake(
            "position for feature",
            "The first result has to be the best column's name, not a position or another number.",
            {"= feature, gain": "= list(X.columns).index(feature), gain"},
        ),
        Mistake(
            "a margin of its own",
            "What counts as rounding error depends on the size of `y`, so use `self.tolerance(y)`.",
            {"= self.tolerance(y), ": "= 1e-9, "},
        ),
        Mistake(
            "labels overwritten",
            "The labels do not match a later column's rows. Does sorting for one column change "
            "the order that the next one starts from?",
            {"y[order]": "(y := y[order])"},
        ),
        *Mistake.forms(
            "allowed cuts lost",
            "A cut that is not allowed is only skipped. The column's other cuts still count.",
            {"continue": "break"},
            {CUTS: "range(1, len(y))", GAIN: f"{GAIN}\n{' ' * 12}if {TOO_FEW}: break"},
        ),
        Mistake(
            "best starts below 0",
            "With no split the gain is 0.0, so let that be the best so far at the start.",
            {"None, None, 0.0\n    tol": "None, None, -1\n    tol"},
        ),
        Mistake(
            "stopping rules used",
            "Of the stopping rules, only `min_samples_leaf` plays a part here.",
            {BETTER: f"{BETTER} and gain > self.min_impurity"},
        ),
        Mistake(
            "threshold is no midpoint",
            "Its threshold is not halfway between two neighbouring values. Print each threshold "
            "with its two values, which must be distinct and sorted. Is the best one returned?",
            {MIDDLE: "values[cut - 1] + 0.5"},
        ),
        Mistake(
            "wrong gain for the right split",
            "The feature and the threshold are right, but the third result is not their gain. "
            "Is it measured by `information_gain` on the two sides' labels, and kept with them?",
            {"best_threshold, best_gain\n": "best_threshold, min(best_gain, 0.5)\n"},
        ),
        Mistake(
            "only cut missed",
            "It finds no split of two different rows, though one row on each side is allowed. Is "
            "that cut tried? Print its two sides, its gain, and the gain that it has to beat.",
            {BETTER: "gain < best_gain"},
        ),
        Mistake(
            "wrong result for no split",
            "With no split the result is `(None, None, 0.0)`. What do you start with, and return?",
            {"None, None, 0.0\n    tol": "0, 0, 0.0\n    tol"},
        ),
    ],
    symptoms={
        "observed values for midpoints": "about == 'two rows' and got[1] in list(X[got[0]])",
        "position for feature": (
            "isinstance(got[0], int) and isinstance(expected[0], str) and len(got) == 3"
        ),
        "threshold is no midpoint": f"list(X) == ['a'] and abs({MIDPOINTS} - got[1]).min() > 0.01",
        "leaf minimum ignored": (
            "0 < min(sum(X[got[0]] < got[1]), sum(X[got[0]] > got[1])) < self.min_samples_leaf "
            "and ('min_samples_leaf' not in code or 'two tied thresholds' in passed)"
        ),
        "a split that gains nothing": "expected[0] is None and got[1] > 0 and got[::2] == ['a', 0]",
        "best starts below 0": "got[:2] == expected[:2] == [None, None] and got[2] < 0",
        "wrong result for no split": "len(y) == 1 and len(got) == 3",
        "only cut missed": "about == 'two rows' and got == [None, None, 0]",
        "tie to the wrong split": (
            "'tied' in about and same(got[2], expected[2]) and passed >= {'two rows', 'a small "
            "gain', 'a best column that is first'}"
        ),
        "criterion ignored": "not code & {'impurity', 'criterion'} and len(got) == 3",
        "constant column": "error and about == 'a constant column' and 'two rows' in passed",
        "wrong gain for the right split": (
            "expected[0] and same(got[:2], expected[:2]) and abs(got[2] - expected[2]) > 0.01"
        ),
        "stopping rules used": rule("rules that play no part", passes=["two rows", "a small gain"]),
        "rounding error decides": rule(
            "a tie that rounding error breaks",
            passes=["two tied thresholds", "two tied columns", "a best column that is last"],
        ),
    },
    proven=["threshold is no midpoint", "wrong gain for the right split", "leaf minimum ignored"],
    hints=(
        'Use two loops, over `X.columns` and then over the cuts. Before them, let "no split" with '
        "a gain of zero be the best so far.",
        "Turn each column into an array, and put it and the labels in sorted order. A cut after k "
        "rows lies between positions k - 1 and k. Slicing the labels at k gives the two children.",
        "Skip a cut if its two values are equal, or if either side has too few rows. Otherwise "
        "work out its gain, and keep it only if it beats the best by more than the tolerance.",
    ),
)
