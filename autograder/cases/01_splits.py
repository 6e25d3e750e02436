"""Lesson 01: cases, known mistakes and hints."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from autograder.authoring import Code, Exercise, Mistake, Rng, case, large, rule, samples, worked
from treecourse.checking.records import Case

LABEL_CASES = [
    case("a single row", y=np.array([0])),
    case("an even mix of two classes", y=np.array([0, 1])),
    case("a pure node", y=np.array([1, 1, 1])),
    case("an uneven mix", y=np.array([1, 0, 1])),
    case("three classes", y=np.array([2, 0, 1, 0])),
    case("three classes of equal size", y=np.array([0, 1, 2])),
    case("labels that skip a number", y=np.array([0, 3, 3, 3])),
    case("a negative label", y=np.array([1, -1, -1, 1])),
    case("labels that are words", y=np.array(["oak", "elm", "oak", "Oak", "olive"])),
    case("five classes", y=np.array([4, 0, 1, 2, 3, 0, 0])),
    case(large("144 rows in 12 classes"), y=Code("np.arange(144) // 13")),
]
COUNT = "_, counts = np.unique(y, return_counts=True)"
COUNTING_MISTAKES = [
    Mistake(
        "counts for shares",
        "The formula needs each class's share of the rows, not its count.",
        {"counts / len(y)": "counts"},
    ),
    Mistake(
        "divided by the classes",
        "A share is a count over the number of rows, not over the number of classes.",
        {"/ len(y)": "/ len(counts)"},
    ),
    *Mistake.forms(
        "two classes only",
        "It works for two classes only. A node can hold any number of them, with any names.",
        {COUNT: "counts = np.array([c for c in (sum(y == 0), sum(y == 1)) if c])"},
        {COUNT: "counts = np.array([c for c in (sum(y != 1), sum(y == 1)) if c])"},
        {COUNT: "counts = np.array([c for c in (sum(y != y[0]), sum(y == y[0])) if c])"},
    ),
    *Mistake.forms(
        "labels taken as 0..k-1",
        "Labels need not be 0, 1, 2 and so on: count the labels that are really there.",
        {COUNT: "counts = np.bincount(y); counts = counts[counts > 0]"},
        {COUNT: "counts = np.array([sum(y == k) for k in range(len(set(y))) if k in y])"},
    ),
    Mistake(
        "a term for each row",
        "The sum has one term for each class, not one for each row.",
        {COUNT: "counts = np.array([sum(y == label) for label in y])"},
    ),
    *Mistake.forms(
        "a class left out",
        "Some classes are missing from the sum. Is every term added to it before you return?",
        *({"counts / len": f"counts[{kept}] / len"} for kept in (":1", "-1:", ":-1", "1:")),
        {"counts / len": "np.unique(counts) / len"},
    ),
    Mistake(
        "not 0 for a pure node",
        "It does not give 0 for a pure node, whose one class has a share of exactly 1. Print your "
        "counts and shares, and see whether they or the formula are wrong.",
        {"/ len(y)": "/ (len(y) + 1)"},
    ),
]
TWO_CLASSES = ["a single row", "an even mix of two classes", "a pure node", "an uneven mix"]
COUNTING_SYMPTOMS = {
    "two classes only": rule("three classes", passes=TWO_CLASSES)
    + " and 'five classes' not in passed",
    "labels taken as 0..k-1": rule(
        ["labels that skip a number", "a negative label", "labels that are words"],
        passes=[*TWO_CLASSES, "three classes", "five classes"],
    ),
    "not 0 for a pure node": "len(set(y)) == 1 and abs(got) > 0.01",
}


def random_labels(rng: Rng) -> Iterator[Case]:
    for n in 11, 40:
        for kind in samples.LABELS:
            yield case(kind, y=samples.labels(rng, n, kind))


entropy = Exercise(
    "entropy",
    call="entropy(y)",
    public=LABEL_CASES,
    hidden=random_labels,
    rules_out=("sklearn", "scipy.stats"),
    worked=worked.entropy,
    mistakes=[
        Mistake(
            "natural log",
            "Entropy is in bits, so the logarithm has base 2; `np.log` has base e.",
            {"np.log2": "np.log"},
        ),
        Mistake(
            "base-10 log",
            "Entropy is in bits, so the logarithm has base 2, not base 10.",
            {"np.log2": "np.log10"},
        ),
        Mistake(
            "sign",
            "The sign is flipped: the logarithm of a share is negative, but entropy never is.",
            {"1 / shares": "shares"},
        ),
        *Mistake.forms(
            "NaN from a zero share",
            "It gives `nan`. Do you take the logarithm of a share of 0, or divide 0 by 0?",
            {COUNT: "counts = np.bincount(y)"},
            {COUNT: "counts = np.array([sum(y == k) for k in range(len(set(y)))])"},
            {COUNT: "counts = np.array([sum(y == 0), sum(y == 1)])"},
        ),
        Mistake(
            "surprise not weighted",
            "Each class's surprise counts in proportion to its share of the rows.",
            {"shares * np.log2": "np.log2"},
        ),
        *Mistake.forms(
            "scaled to at most 1",
            "Entropy is in bits however many classes there are, so it can be above 1.",
            {"1 / shares)": "1 / shares) / np.log2(max(2, len(counts)))"},
            {"1 / shares)": "1 / shares) / np.log2(len(counts))"},
            {"float(": "min(1, "},
        ),
        Mistake(
            "mean for sum",
            "The shares already do the averaging, so the terms are simply added up.",
            {"np.sum": "np.mean"},
        ),
        *COUNTING_MISTAKES,
    ],
    symptoms={
        "NaN from a zero share": (
            "np.isnan(got) and len(set(y)) == 1 and 'an uneven mix' in passed"
        ),
        **COUNTING_SYMPTOMS,
    },
    hints=(
        "Follow the table above the exercise from left to right: counts, shares, surprises.",
        "`np.unique` can count each class that is present. A share is a count over all the rows.",
        "Arithmetic and `np.log2` work on a whole array of shares at once. Multiply each share by "
        "its surprise, add up the products, and see that the total is not negative.",
    ),
)

gini_index = Exercise(
    "gini_index",
    call="gini_index(y)",
    public=LABEL_CASES,
    hidden=random_labels,
    worked=worked.gini_index,
    mistakes=[
        Mistake(
            'no "1 minus"',
            "That is the chance that two draws agree; Gini is the chance that they differ.",
            {"1 - np.sum": "np.sum"},
        ),
        Mistake(
            "shares not squared",
            "It gives 0 on every case. Print the shares: is each squared before you add them?",
            {"shares**2": "shares"},
        ),
        Mistake(
            '"1 minus" inside the sum',
            "Subtract from 1 once, after adding up, not once for each class.",
            {"1 - np.sum(shares**2)": "np.sum(1 - shares**2)"},
        ),
        *COUNTING_MISTAKES,
        Mistake(
            "labels taken as 0..k-1",
            "Labels need not be 0, 1, 2 and so on: count the labels that are really there.",
            {COUNT: "counts = np.array([sum(y == k) for k in range(len(set(y)))])"},
        ),
        Mistake(
            "^ for a power",
            "Python's power sign is `**`; `^` does something else.",
            {"shares**2": "shares ^ 2"},
            says="xor",
        ),
    ],
    symptoms=COUNTING_SYMPTOMS,
    hints=(
        "It starts as `entropy` does, with the share of each class.",
        "Two draws are both of one class with that class's share, squared.",
        "Add up the squared shares to get the chance that two draws agree. You want the opposite.",
    ),
)


def random_numbers(rng: Rng) -> Iterator[Case]:
    for n in 7, 30:
        yield case("decimal numbers", y=samples.numbers(rng, n))
        yield case("whole numbers", y=rng.randint(-20, 90, size=n))


mse = Exercise(
    "mse",
    call="mse(y)",
    public=[
        case("two values", y=np.array([1.0, 5.0])),
        case("a single value", y=np.array([4.0])),
        case("equal values", y=np.array([2.5, 2.5, 2.5])),
        case("whole numbers whose mean is not whole", y=np.array([4, 1, 0])),
        case("negative and repeated values", y=np.array([3.0, -6.5, 3.0, 0.5])),
        case("values that are close together", y=np.array([1000, 1000.006, 1000, 1000])),
        case(large("150 rows"), y=Code("np.arange(150) ** 2")),
        case("two values, each repeated many times", y=np.repeat([0, 3], [30, 15])),
    ],
    hidden=random_numbers,
    worked=worked.mse,
    mistakes=[
        *Mistake.forms(
            "sample variance",
            "Divide by the number of values, not by one less (which is what pandas' `var` does).",
            {"np.mean(errors**2)": "np.var(y, ddof=1)"},
            {"np.mean(errors**2)": "float(np.sum(errors**2)) / (len(y) - 1)"},
            {"np.mean(errors**2)": "np.var(y, ddof=1) if len(y) > 1 else 0"},
        ),
        Mistake(
            "sum for mean",
            "The total of the squared errors has to be divided by the number of values.",
            {"np.mean(errors": "np.sum(errors"},
        ),
        Mistake(
            "square root taken",
            "That is the standard deviation; the MSE takes no square root.",
            {"np.mean(errors**2)": "np.std(y)"},
        ),
        Mistake(
            "absolute errors",
            "Square the errors; taking their size gives a different measure.",
            {"errors**2": "abs(errors)"},
        ),
        Mistake(
            "errors cancel out",
            "It gives 0 on every case. Print the errors: is each one squared, and then added?",
            {"np.mean(errors**2)": "np.mean(errors) ** 2"},
        ),
        Mistake(
            "mean not subtracted",
            "An error is a value's distance from the mean, not from zero.",
            {"y - np.mean(y)": "y"},
        ),
        *Mistake.forms(
            "errors not from the mean",
            "The errors are not measured from the exact mean of `y`. Print the value that you use.",
            *({"np.mean(y)": m} for m in ("np.median(y)", "np.mean(y) // 1", "sum(y)", "y[0]")),
        ),
        *Mistake.forms(
            "values left out",
            "Not every value's error is in the total. Each counts, also a repeated one.",
            {"errors = ": "y = np.unique(y); errors = "},
            {"np.mean(errors**2)": "errors[-1] ** 2 / len(y)"},
        ),
        Mistake(
            "not 0 for equal values",
            "It does not give 0 where every value equals the mean. Print the mean, each error and "
            "the total of their squares, to find the first that is wrong.",
            {"errors**2": "y - np.mean(y) ** 2"},
        ),
        Mistake(
            "close values taken as equal",
            "It gives 0 for values that differ a little. A small result counts too.",
            {"errors = ": "y = y * (not np.allclose(y, y[0])); errors = "},
        ),
    ],
    symptoms={
        "sample variance": "len(y) > 3 and expected > 1 and same(got, np.var(y, ddof=1))",
        "not 0 for equal values": "len(y) == 1 and abs(got) > 0.01",
    },
    hints=(
        "Read the name backwards: errors, squared, mean.",
        "An error is a value minus the mean of all the values.",
        "Subtracting one number from an array subtracts it from every item. Square that new array, "
        "then average it.",
    ),
)


def random_splits(rng: Rng) -> Iterator[Case]:
    for kind in samples.LABELS:
        X, feature = samples.frame(rng, 9, "abc"), str(rng.choice(list("abc")))
        about = f"a shuffled index and {kind}"
        threshold = np.sort(X[feature])[4] + (0.25 if "words" in kind else 0)
        yield case(about, X=X, y=samples.labels(rng, 9, kind), feature=feature, threshold=threshold)


def question(about: str, X: pd.DataFrame, y: list, threshold: Any, feature: str = "a") -> Case:
    return case(about, X=X, y=np.array(y), feature=feature, threshold=threshold)


MASK = "goes_left = X[feature].to_numpy() < threshold"
PARTS = "X[goes_left], y[goes_left], X[~goes_left], y[~goes_left]"
FOUR = "list(map(type, got)) == [dict, list, dict, list]"  # two tables, each with its labels
PLAIN = f"{FOUR} and 'index' not in about"
split_node = Exercise(
    "split_node",
    call="split_node(X, y, feature, threshold)",
    public=[
        question("one row on each side", pd.DataFrame({"a": [1.0, 3.0]}), [0, 1], 2.0),
        question("a value at the threshold", pd.DataFrame({"a": [1.0, 2.0]}), [0, 1], 2.0),
        question("nothing on the left", pd.DataFrame({"a": [5.0, 6.0]}), [1, 1], 2.0),
        question("nothing on the right", pd.DataFrame({"a": [0.0, 1.0]}), [0, 1], 2.0),
        question("rows out of order", pd.DataFrame({"a": [4.0, 3.0, 1.0]}), [2, 0, 1], 2.0),
        question("a shuffled index", pd.DataFrame({"a": [1.0, 3.0, 4.0]}, [2, 0, 1]), [0, 3, 8], 2),
        question("a repeated index", pd.DataFrame({"a": [1.0, 3.0, 4.0]}, [7, 7, 9]), [0, 3, 8], 2),
        question("a single row", pd.DataFrame({"a": [-1.25], "b": [4], "c": [7]}), [0.5], -1.5),
        question("a NumPy integer", pd.DataFrame({"a": [1, 2, 3]}), [0, 3, 8], Code("np.int64(2)")),
        # A set of the right side's positions has them in another order.
        question("many repeats", pd.DataFrame({"a": [3, *[1] * 62, 3, 3]}), [*range(65)], 2),
        question(
            "a question about the second column",
            pd.DataFrame({"a": [1, 2, 3], "b (cm)": [0.5, -1.5, -2.5]}),
            ["oak", "elm", "ash"],
            0.0,
            feature="b (cm)",
        ),
        question(
            "values with many decimals",
            pd.DataFrame({"a": [1.23456787, 1.23456789, 3]}),
            [0, 3, 8],
            1.23456788,
        ),
    ],
    hidden=random_splits,
    worked=worked.sides,
    edges=["<= for <", "equal rows lost", "nothing on the left", "nothing on the right"],
    mistakes=[
        Mistake(
            "<= for <",
            "A value equal to the threshold belongs on the right.",
            {"< threshold\n": "<= threshold\n"},
        ),
        *Mistake.forms(
            "sides swapped",
            "The sides are swapped: rows below the threshold go left.",
            {"< threshold\n": ">= threshold\n"},
            {"< threshold\n": "> threshold\n"},
        ),
        *Mistake.forms(
            "== for <",
            "A row goes left only if its value is below the threshold. Is your test `<` for every "
            "column, and does each branch add to its own side?",
            {"< threshold\n": "== threshold\n"},
            {"< threshold\n": "!= threshold\n"},
            {MASK: f"{MASK} if len(X) < 9 else X[feature].to_numpy() == threshold"},
        ),
        Mistake(
            "equal rows lost",
            "A row whose value equals the threshold ends up on neither side.",
            {"~goes_left": "X[feature].to_numpy() > threshold"},
        ),
        Mistake(
            "results in the wrong order",
            "The order is both parts of the left side, then both parts of the right.",
            {PARTS: "X[goes_left], X[~goes_left], y[goes_left], y[~goes_left]"},
        ),
        *Mistake.forms(
            "labels out of step with rows",
            "The labels that it returns do not match the rows: pick both in the same way.",
            {"y[goes_left]": "y[: goes_left.sum()]", "y[~goes_left]": "y[goes_left.sum() :]"},
            {MASK: f"X = X.sort_values(feature); {MASK}"},
        ),
        *Mistake.forms(
            "rows reordered",
            "Each side must keep its rows in order. Do you sort, reverse or make a set of them?",
            {MASK: f"i = X[feature].to_numpy().argsort(); X, y = X.iloc[i], y[i]; {MASK}"},
            {"y[~goes_left]": "y[list(set(np.flatnonzero(~goes_left)))]"},
        ),
        *Mistake.forms(
            "index labels taken as positions",
            "`X`'s index holds row names, but `y` goes by position: pick from both with one mask.",
            {"y[goes_left]": "y[X.index[goes_left]]", "y[~goes_left]": "y[X.index[~goes_left]]"},
            {MASK: "goes_left = np.array([X[feature][i] < threshold for i in range(len(y))])"},
        ),
        Mistake(
            "feature ignored",
            "Ask about the column that `feature` names, which need not be the first.",
            {"X[feature].to_numpy()": "X.iloc[:, 0].to_numpy()"},
        ),
        *Mistake.forms(
            "columns lost",
            "Each side, even an empty one, is a table with all the columns, for later questions.",
            {MASK: f"{MASK}; X = X.drop(columns=feature)"},
            {MASK: f"{MASK}; X = X[feature]"},
            {MASK: f"{MASK}; X = X.to_numpy()"},
        ),
        Mistake(
            "input changed in place",
            "It changes the caller's table, perhaps by adding a column. `X` has to stay as it was.",
            {MASK: f'{MASK}; X["y"] = y; X = X.drop(columns="y")'},
        ),
        Mistake(
            "column added",
            "A side has a column that `X` does not have. Return the columns of `X` and no others.",
            {MASK: f"{MASK}; X = X.assign(label=y)"},
        ),
        Mistake(
            "rows lost or repeated",
            "The two sides together do not have as many labels as `y`. Each row goes to exactly "
            "one side, also when the other side is empty.",
            {"y[~goes_left]": "y"},
        ),
        *Mistake.forms(
            "all rows on the wrong side",
            "Here every row is on the wrong side. Only its value and the threshold decide, also "
            "for a single row, a pure node or a negative threshold.",
            *({"< threshold\n": f"< threshold + 9 * (len({y}) == 1)\n"} for y in ("y", "set(y)")),
        ),
        Mistake(
            "name read as code",
            "`query` and `eval` read their text as code, but a column's name can have spaces and "
            "brackets. Pick the column with square brackets.",
            {"X[feature].to_numpy()": "X.eval(feature).to_numpy()"},
            says="'b'",
        ),
    ],
    symptoms={
        "equal rows lost": (
            f"{FOUR} and threshold in list(X[feature]) and len(got[1] + got[3]) < len(y) and 'one "
            "row on each side' in passed"
        ),
        "<= for <": rule(
            "a value at the threshold", passes=["one row on each side", "nothing on the left"]
        ),
        "columns lost": f"{FOUR} and min(map(len, got[::2])) < X.shape[1]",
        "column added": f"{FOUR} and set(got[0]) > set(X)",
        "rows lost or repeated": f"{PLAIN} and len(got[1] + got[3]) != len(y)",
        "rows reordered": (
            f"{FOUR} and got[2] != expected[2] and got[3] != expected[3] and "
            "sorted(got[3]) == sorted(expected[3])"
        ),
        "labels out of step with rows": f"{PLAIN} and got[::2] == expected[::2] and y.dtype == int",
        "name read as code": "error and feature != 'a' and code & {'query', 'eval'} and passed",
    },
    proven=["labels out of step with rows"],
    hints=(
        "You need no loop. The cell above the exercise shows every tool that you need.",
        "Make one mask that is `True` where the feature's value is below the threshold.",
        "That mask picks the left rows from both `X` and `y`. Its opposite picks the right rows.",
    ),
)


def children(about: str, left: list, right: list, impurity: str = "entropy") -> Case:
    y = np.array(left + right)
    cut = len(left)
    return case(about, y=y, y_left=y[:cut], y_right=y[cut:], impurity=Code(impurity))


def random_children(rng: Rng) -> Iterator[Case]:
    for impurity in "entropy", "gini_index", "mse":
        for n in 9, 25:
            y = samples.numbers(rng, n) if impurity == "mse" else samples.labels(rng, n)
            cut = rng.randint(1, n)
            yield children(f"the impurity {impurity}", list(y[:cut]), list(y[cut:]), impurity)


WEIGHT = "len(child) / len(y) * "
EMPTY = rule(["an empty left child", "an empty right child"], passes=["a child of one row"])
information_gain = Exercise(
    "information_gain",
    call="information_gain(y, y_left, y_right, impurity)",
    public=[
        children("a perfect split", [0], [1]),
        children("a child of one row", [0], [0, 1]),
        children("the Gini index", [0, 1], [1], "gini_index"),
        children("a split that tells nothing", [0, 1], [0, 1]),
        children("an empty left child", [], [1.0, 2.0, 4.0, 5.0], "np.var"),
        children("an empty right child", [1.0, 2.0, 4.0, 5.0], [], "np.var"),
        children("two mixed children of different sizes", [0, 1], [1, 2, 2]),
        children("numbers", [1.0, 2.0, 6.0], [8.0, 9.0], "mse"),
        case(
            "words, in children that are not slices of y",
            y=np.array(["oak", "oak", "oak", "elm", "elm"]),
            y_left=np.array(["oak", "elm"]),
            y_right=np.array(["oak", "oak", "elm"]),
            impurity=Code("entropy"),
        ),
        children("a pure parent", [1], [1, 1]),
        children("a gain with many decimals", [1.0, 1.0], [1.004, 1.004], "mse"),
    ],
    hidden=random_children,
    worked=worked.weighted_children,
    edges=["empty child measured"],
    mistakes=[
        *Mistake.forms(
            "unweighted children",
            "Each child counts in proportion to its share of the parent's rows.",
            {WEIGHT: ""},
            {WEIGHT: "0.5 * "},
        ),
        Mistake(
            "counts for weights",
            "A weight is a share of the parent's rows, not a number of rows.",
            {WEIGHT: "len(child) * "},
        ),
        Mistake(
            "weights swapped",
            "Each child is weighted by the other child's share.",
            {WEIGHT: "(1 - len(child) / len(y)) * "},
        ),
        *Mistake.forms(
            "parent term missing",
            "Gain is a drop: start from the parent's impurity, and take the children's away.",
            {"gain = impurity(y)": "gain = 0", "gain -=": "gain +="},
            {"gain = impurity(y)": "gain = 0"},
        ),
        Mistake(
            "gain negated",
            "The subtraction is backwards: a split that helps has a gain above zero.",
            {"return gain": "return -gain"},
        ),
        *Mistake.forms(
            "a child added",
            "Both children's terms are subtracted, so check your signs and brackets.",
            {"gain -=": "gain +="},
            {"gain -= ": "gain -= (1 if child is y_left else -1) * "},
        ),
        Mistake(
            "impurity ignored",
            "It is right only with entropy. Measure the parent and both children with `impurity`.",
            {"gain = impurity(y)": "impurity = entropy; gain = impurity(y)"},
        ),
        Mistake(
            "empty child measured",
            "It fails on an empty child. Skip it: it has no impurity, and 0 times NaN is NaN.",
            {"len(child) > 0": "True"},
        ),
        Mistake(
            "wrong gain with an empty child",
            "If one child is empty, the other holds all the parent's rows, so the gain is 0.",
            {"len(child) > 0": "0 < len(child) < len(y)"},
        ),
        *Mistake.forms(
            "a child left out",
            "Only one child's impurity counts. Print each child's weight and term: are both kept?",
            {"(y_left, y_right):": "[y_right]:"},
            {"(y_left, y_right):": "[y_right if len(y_left) * len(y_right) else y]:"},
            {"impurity(child)": "impurity(y_left if len(y_left) else child)"},
        ),
        Mistake(
            "small gain dropped",
            "It gives 0 for a small gain. Every gain counts: do not round it or set a minimum.",
            {"return gain": "return gain * (gain > 1e-5)"},
        ),
    ],
    symptoms={
        "empty child measured": f"{EMPTY} and (error or np.isnan(got)) and 'numbers' in passed",
        "wrong gain with an empty child": EMPTY + " and passed >= {'the Gini index', 'numbers'}",
        "impurity ignored": rule(
            "the Gini index", passes=["a child of one row", "two mixed children of different sizes"]
        )
        + " and 'numbers' not in passed",
    },
    hints=(
        "Write the formula above term by term. `impurity` is a function, so call it on an array.",
        "A child's weight is its length over the parent's length.",
        "Start from the parent's impurity. For each child that has any rows, take away its weight "
        "times its impurity.",
    ),
)
