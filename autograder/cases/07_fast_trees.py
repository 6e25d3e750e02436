"""Lesson 07: cases, known mistakes and hints."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from autograder.authoring import Code, Exercise, Mistake, Rng, case, large, rule, worked
from treecourse.checking.records import Case
from treecourse.trees import engine
from treecourse.trees.engine import Array, Rules

LONG, STEPS = 3000, 2500  # a loop over the rows runs more lines than any loop that is allowed
EVERY_ROW = Code(f"np.arange({LONG})")
TREES = ("sklearn", "treecourse.trees.tree", "treecourse.trees.best_split")


def one_cut(about: str, left: Any, totals: Any) -> Case:
    return case(about, left=np.array(left), totals=np.array(totals))


def random_cuts(rng: Rng) -> Iterator[Case]:
    for classes in 2, 3, 5:
        left, right = rng.randint(1, 9, size=(2, classes))
        yield one_cut(f"{classes} classes", left, left + right)


def gini_mistakes(gain: str, totals: str = "totals") -> list[Mistake]:
    """What any exercise that returns gains can get wrong. `gain` starts the last line."""
    parent, last = f"(1 - (({totals} / {totals}.sum()) ** 2).sum())", f"return {gain}"
    return [
        *Mistake.forms(
            "impurity for gain",
            "The node's own Gini index is missing from the result. A gain is that index minus the "
            "weighted index of the sides. Is it worked out from all the node's rows, and used?",
            *({last: f"return {start} {gain}"} for start in (f"{parent} -", f"-{parent} +")),
        ),
        Mistake(
            "entropy for Gini",
            "It takes a logarithm, as entropy does. The node and both sides are all measured by "
            "the Gini index.",
            {last: f"return np.log2(3) * {gain}"},
            mentions=("log2",),
        ),
        Mistake(
            "gain set to 0",
            "It gives 0 for a cut that gains something. Unless the docstring says 0, a cut keeps "
            "its gain, however small. Does a test or a mask take in too many cuts?",
            {last: f"return (lambda g: g * (g > 0.15))({gain}", "\n    ### END": ")\n    ### END"},
        ),
        Mistake(
            "impossible gain",
            "A gain lies between 0 and the node's own Gini index, and this one does not. A gain is "
            "that index minus the sides' indices, each weighted by its share of the rows. Compare "
            "these parts with the worked case.",
            {last: f"return -2 + {gain}"},
        ),
    ]


def gini_symptoms(totals: str = "totals") -> dict[str, str]:
    parent = f"(1 - np.sum(({totals} / {totals}.sum()) ** 2))"
    sides, at = f"({parent} - np.array(expected))", "[np.array(expected) > 0]"
    return {
        "entropy for Gini": "code & {'log', 'log2', 'entropy'}",
        # An impurity such as 0 or 0.5 is no evidence: many wrong formulas give it.
        "impurity for gain": (
            f"np.any({sides}{at} % 0.25 > 1e-6) and any(np.allclose((got - s){at}, 0) for s in "
            f"({sides}, -{sides}, 1 - {sides}))"
        ),
        "gain set to 0": (
            "len(passed) > 2 and same((np.not_equal(got, 0) * expected).tolist(), got)"
        ),
        "impossible gain": (
            "about in ('an uneven node', 'three rows', 'several rows in a bin') and "
            "np.shape(got) == np.shape(expected) and (np.min(got) < -1e-3 or np.max(got) > "
            f"{parent} + 1e-3)"
        ),
    }


def weight_mistakes() -> list[Mistake]:
    """For answers that take the long way, by three Gini indices."""
    start = (
        "g = lambda c: 1 - ((c / np.maximum(c.sum(0), 1)) ** 2).sum(0); w = n_left / n; "
        "a, b = g(left), g((totals - left.T).T); return g(totals) - "
    )
    weights = "a - b", "(a + b) / 2", "(1 - w) * a - w * b", "w * a + (1 - w) * b", "w * a"
    return Mistake.forms(
        "sides not weighted",
        "Subtract the impurity of both sides, each times that side's own share of the node's rows.",
        *({"return (": f"{start}{each}  #"} for each in (*weights, "n * (w * a + (1 - w) * b)")),
    )


ALL_0 = "Every gain is 0. Is each term squared before the sum? Does `//` or a test make it 0?"
EMPTY_SIDE = "A cut with an empty side has to gain exactly 0. A `nan` there can come from 0 / 0."
one_gain = Exercise(
    "one_gain",
    call="one_gain(left, totals)",
    worked=worked.surpluses,
    public=[
        one_cut("a perfect cut", [1, 0], [1, 1]),
        one_cut("an uneven node", [2, 1], [3, 4]),
        one_cut("a useless cut", [1, 2], [2, 4]),
        one_cut("three classes", [2, 1, 1], [3, 3, 5]),
        one_cut("a class with no rows", [2, 0, 1, 0], [2, 0, 2, 3]),
        one_cut("a very small gain", [30, 31], [60, 61]),
        one_cut(large("12 classes"), [*range(12)], [30] * 12),
    ],
    hidden=random_cuts,
    mistakes=[
        Mistake(
            "equal shares assumed",
            "A class's expected count follows its share of the node, and the shares can differ.",
            {"totals / n * n_left": "n_left / len(totals)"},
        ),
        Mistake("every gain is 0", ALL_0, {"(surplus**2).sum()": "surplus.sum() ** 2"}),
        Mistake(
            "two classes only",
            "There can be any number of classes, and each has its own term.",
            {"(surplus**2).sum()": "2 * surplus[0] ** 2"},
        ),
        *weight_mistakes(),
        *gini_mistakes("(surplus"),
        *Mistake.forms(
            "wrong divisor",
            "Divide the sum of the squared surpluses by the product of the two sides' sizes. Is "
            "the whole divisor in brackets?",
            {"(n - n_left)": "n"},
            {" / (n_left * (n - n_left))": ""},
            {"(n_left * (n - n_left))": "n_left * (n - n_left)"},
        ),
    ],
    symptoms={
        "two classes only": rule(
            "three classes", passes=["a perfect cut", "an uneven node", "a useless cut"]
        ),
        **gini_symptoms(),
    },
    proven=["impossible gain"],
    hints=(
        "The formula needs two sizes. Both are sums of the arrays that you are given.",
        "Arithmetic on an array works on every class at once, so you need no loop.",
        "Make an array of the expected counts, and subtract it from `left`. Square the result, "
        "add it up, and divide by the product of the sizes of the two sides.",
    ),
)


def counts(about: str, left: Any, totals: Any, shared: bool = False) -> Case:
    n_left = np.sum(left, axis=0)
    n_left = n_left[0] if shared else n_left
    return case(about, left=np.array(left), n_left=n_left, totals=np.array(totals))


def random_tally(rng: Rng, classes: int) -> np.ndarray:
    tally, y = np.zeros((classes, 3, 4), dtype=int), rng.randint(classes, size=(20, 1))
    np.add.at(tally, (y, np.arange(3), rng.randint(4, size=(20, 3))), 1)
    return tally


def random_counts(rng: Rng) -> Iterator[Case]:
    for classes in 2, 3, 5:
        left = random_tally(rng, classes).cumsum(axis=2)
        yield counts(f"{classes} classes", left, left[:, 0, -1])


SURPLUS = "(totals / n)[:, None, None] * n_left"
DIVISOR = "np.maximum(n_left * (n - n_left), 1)"
cut_gains = Exercise(
    "cut_gains",
    call="cut_gains(left, n_left, totals)",
    public=[
        counts("a perfect cut", [[[1]], [[0]]], [1, 1]),
        counts("an uneven node", [[[2]], [[1]]], [3, 4]),
        counts("an empty left side", [[[0]], [[0]]], [1, 2]),
        counts("an empty right side", [[[1]], [[2]]], [1, 2]),
        counts("three classes", [[[2, 2]], [[0, 1]], [[0, 1]]], [2, 2, 3]),
        counts("a class with no rows", [[[1, 2]], [[0, 0]], [[0, 1]]], [2, 0, 3]),
        counts("two columns", [[[1, 2], [0, 1]], [[0, 1], [2, 3]]], [2, 3]),
        counts("one n_left for both columns", [[[1, 2], [0, 1]], [[0, 0], [1, 1]]], [2, 3], True),
        case(
            f"{LONG:,} cuts",
            "np.asarray(cut_gains(left, n_left, totals))[:, ::700]",
            STEPS,
            n_left=EVERY_ROW,
            left=Code("np.array([[n_left // 3], [n_left - n_left // 3]])"),
            totals=np.array([LONG, LONG]),
        ),
        counts(large("12 classes, and a very small gain"), [[[30]]] * 11 + [[[31]]], [60] * 12),
    ],
    hidden=random_counts,
    worked=worked.cut_gains,
    mistakes=[
        Mistake("empty side not 0", EMPTY_SIDE, {DIVISOR: "(n_left * (n - n_left))"}),
        Mistake(
            "equal shares assumed",
            "A class's expected count follows its share of the node, which need not be equal.",
            {SURPLUS: "n_left / len(totals)"},
        ),
        Mistake(
            "counts for shares",
            "The expected count is the left side's size times the class's share, not its count.",
            {"(totals / n)": "totals"},
        ),
        Mistake("every gain is 0", ALL_0, {"(surplus**2).sum(axis=0)": "surplus.sum(axis=0) ** 2"}),
        *Mistake.forms(
            "wrong axis",
            "The result needs the shape (columns, cuts). Does the sum go over the classes alone, "
            "which lie along the first axis?",
            {"axis=0": "axis=2"},
            {"axis=0": ""},
        ),
        Mistake(
            "node's size for the right side's",
            "Divide by the sizes of the two sides; the right side is what the left does not take.",
            {"(n - n_left)": "n"},
        ),
        Mistake(
            "two classes only",
            "With more than two classes the surpluses differ, and each has its own term.",
            {"(surplus**2).sum(axis=0)": "2 * surplus[0] ** 2"},
        ),
        *gini_mistakes("(surplus"),
        *weight_mistakes(),
        *Mistake.forms(
            "one shape of n_left",
            "`n_left` has either a line for each column, or a single axis for all of them. Both "
            "have to work.",
            {"    n = ": "    n_left = np.atleast_2d(n_left)[0]; n = "},
            {"    n = ": "    n_left = n_left[:, :]; n = "},
        ),
    ],
    symptoms={
        "empty side not 0": rule(
            ["an empty left side", "an empty right side"],
            passes=["a perfect cut", "an uneven node"],
        ),
        "two classes only": rule(
            "three classes", passes=["a perfect cut", "an uneven node", "two columns"]
        ),
        "one shape of n_left": (
            "about.startswith('one n_left') and error and 'two columns' in passed"
        ),
        **gini_symptoms(),
    },
    hints=(
        "Follow the table from left to right: expected count, surplus, gain.",
        "Give the classes' shares the shape (classes, 1, 1). Multiplied by `n_left`, they then "
        "line up with `left`, whichever shape `n_left` has.",
        "Square the surpluses and add them along axis 0. The divisor is 0 only when a side is "
        "empty, and then the surpluses are 0 too, so it can safely be raised to 1.",
    ),
)


def random_labels(rng: Rng) -> Iterator[Case]:
    for classes in 2, 3, 5:
        yield case(f"{classes} classes", labels=rng.randint(classes, size=9), n_classes=classes)


running_counts = Exercise(
    "running_counts",
    call="running_counts(labels, n_classes)",
    public=[
        case("two rows", labels=np.array([0, 1]), n_classes=2),
        case("three classes", labels=np.array([2, 0, 2, 1]), n_classes=3),
        case("classes with no rows", labels=np.array([2, 0, 0]), n_classes=4),
        case(
            f"{LONG:,} rows",
            "np.asarray(running_counts(labels, n_classes))[:, ::700]",
            STEPS,
            labels=Code(f"{EVERY_ROW} % 2"),
            n_classes=2,
        ),
        case(large("12 classes"), labels=np.array([11, 0, 10]), n_classes=12),
    ],
    hidden=random_labels,
    mistakes=[
        Mistake(
            "no running total",
            "That marks each row's class. Now add the marks up along the rows.",
            {".cumsum()": " * 1"},
        ),
        Mistake(
            "own row left out",
            "The count at a position includes the row at that position.",
            {".cumsum()": ".cumsum() - (labels == k)"},
        ),
        *Mistake.forms(
            "absent class skipped",
            "Every class number below `n_classes` needs a line, also one that has no rows.",
            {"range(n_classes)": "np.unique(labels)"},
            {"range(n_classes)": "range(labels.max() + 1)"},
        ),
        Mistake(
            "wrong totals",
            "Line k has to end at the number of labels that equal k. Is every line filled? Does "
            "it count only its own class, from 0, along the rows?",
            {"== k": "<= k"},
        ),
    ],
    symptoms={
        "absent class skipped": "'three classes' in passed and len(got) < n_classes",
        "wrong totals": (
            "np.shape(got) == np.shape(expected) != (2, 2) and np.any(np.subtract(got, "
            "expected)[:, -1])"
        ),
    },
    hints=(
        "Make the line for one class first, and then repeat it for each class.",
        "Comparing `labels` with a class number gives `True` at the rows of that class.",
        "`cumsum` turns that mask into a running count. Collect the lines in one array.",
    ),
)


def in_order(about: str, values: Any, labels: Any, classes: int = 0) -> Case:
    values, labels = np.array(values, dtype=float), np.array(labels)
    totals = np.bincount(labels[0], minlength=classes)
    return case(about, values=values, labels=labels, totals=totals)


def random_columns(rng: Rng) -> Iterator[Case]:
    for classes in 2, 3, 5:
        y, values = rng.randint(classes, size=10), np.sort(rng.randint(-4, 9, size=(3, 10)) / 2)
        yield in_order(f"{classes} classes", values, [rng.permutation(y) for _ in values])


COUNT = "(labels[:, :-1] == classes).cumsum(axis=2, dtype=np.int32)"
CHANGES = "(values[:, :-1] < values[:, 1:])"
sorted_gains = Exercise(
    "sorted_gains",
    call="sorted_gains(values, labels, totals)",
    public=[
        in_order("two rows", [[1, 2]], [[0, 1]]),
        in_order("three rows", [[1, 2, 4]], [[0, 0, 1]]),
        in_order("a constant column", [[5, 5, 5]], [[0, 1, 1]]),
        in_order("equal values", [[1, 1, 2, 3]], [[0, 1, 1, 1]]),
        in_order("equal values further on", [[1, 2, 2, 3]], [[0, 0, 1, 1]]),
        in_order("values that are very close", [[0, 1e-12, 1, 1 + 1e-12]], [[1, 0, 0, 1]]),
        in_order("three classes", [[1, 2, 3, 4]], [[2, 0, 1, 1]]),
        in_order("classes with no rows", [[1, 2, 3, 4]], [[2, 2, 0, 2]], 4),
        in_order("a pure node", [[1, 2, 3]], [[0, 0, 0]]),
        in_order("a constant first column", [[5, 5, 5], [-1, 0, 1]], [[0, 1, 1], [1, 1, 0]]),
        in_order("two columns", [[1, 2, 3], [4, 4, 6]], [[0, 1, 1], [1, 1, 0]]),
        case(
            f"{LONG:,} rows",
            "np.asarray(sorted_gains(values, labels, totals))[:, ::700]",
            STEPS,
            values=Code(f"np.arange({LONG}.0)[None]"),
            labels=Code("(values > 1000).astype(int)"),
            totals=Code("np.bincount(labels[0])"),
        ),
        in_order(large("12 classes"), [range(12)], [range(12)]),
    ],
    hidden=random_columns,
    worked=worked.sorted_gains,
    edges=["close values taken as equal"],
    mistakes=[
        *Mistake.forms(
            "a cut between equal values",
            "A cut between equal values has to gain exactly 0, and here it does not. In each "
            "column, compare each value with the next.",
            {f" * {CHANGES}": ""},
            {"] < values": "] <= values"},
            {f"gains * {CHANGES}": f"np.where({CHANGES}, gains, np.nan)"},
        ),
        Mistake(
            "close values taken as equal",
            "Values that differ at all can be cut apart, so compare them exactly.",
            {CHANGES: "~np.isclose(values[:, :-1], values[:, 1:])"},
        ),
        Mistake(
            "left side counted from 0",
            "The first cut already has one row on its left.",
            {"np.arange(1.0, labels.shape[1])": "np.arange(labels.shape[1] - 1)"},
        ),
        Mistake(
            "one cut too many",
            "Each line is one entry too long. With n rows there are n - 1 cuts: none before the "
            "first row, and none after the last.",
            {"labels[:, :-1]": "labels", "shape[1])": "shape[1] + 1)", f" * {CHANGES}": ""},
        ),
        *Mistake.forms(
            "counts shifted by one row",
            "The counts belong to other cuts. Cut c has the rows at positions 0 to c on its left.",
            {"labels[:, :-1]": "labels[:, 1:]"},
            {COUNT: "(labels == classes).cumsum(axis=2)[:, :, 1:]"},
        ),
        *Mistake.forms(
            "no running total along the rows",
            "A cut needs the counts of all the rows up to it. Is there a running total, and does "
            "it go along the last axis?",
            {"axis=2": "axis=1"},
            {"axis=2": "axis=0"},
            {".cumsum(axis=2, dtype=np.int32)": " * 1"},
        ),
        Mistake(
            "two classes only",
            "There can be more than two classes: count each class by itself.",
            {COUNT: "np.array([1 - labels, labels]).cumsum(axis=2)[:, :, :-1]"},
        ),
        Mistake(
            "classes on the last axis",
            "Some shapes do not fit. Does `cut_gains` get its counts in the shape (classes, "
            "columns, cuts), and one left size for each cut?",
            {"cut_gains(left,": "cut_gains(left.transpose(1, 2, 0),"},
        ),
        *Mistake.forms(
            "absent class skipped",
            "A class with no rows here keeps its place in `totals`, and needs counts of 0.",
            {"np.arange(len(totals), dtype=labels.dtype)": "np.unique(labels)"},
            {"len(totals)": "labels.max() + 1"},
        ),
        Mistake(
            "equal values left out",
            "Every cut keeps its place in the result. One between equal values gets 0.",
            {f"gains * {CHANGES}": f"[line[keep] for line, keep in zip(gains, {CHANGES})]"},
        ),
        *gini_mistakes("gains"),
        Mistake(
            "one column's labels for all",
            "Each column has the rows in its own order, so each needs its own line of `labels`.",
            {"labels[:, :-1]": "labels[:1, :-1]"},
        ),
    ],
    symptoms={
        "one cut too many": "np.shape(got) == values.shape and len(values[0]) > 2",
        "a cut between equal values": "np.any(np.array(got)[np.diff(values) == 0] != 0)",
        "equal values left out": "len(got[0]) < len(expected[0]) and 'three rows' in passed",
        "two classes only": rule("three classes", passes=["equal values", "two columns"]),
        "absent class skipped": rule(
            "classes with no rows", passes=["three rows", "three classes"]
        ),
        "close values taken as equal": (
            "'close' in about and 0 in got[0] and passed >= {'equal values', 'three classes'}"
        ),
        **gini_symptoms(),
    },
    proven=["a cut between equal values"],
    hints=(
        "Build `left` and `n_left`, and let `cut_gains` do the arithmetic.",
        "For each class, a running total of `labels == k` along the rows gives its part of `left`. "
        "Leave out the last row. The left sides have 1, 2, 3, ... rows in every column.",
        "Compare `values` without its last position against `values` without its first. "
        "Multiplying by that mask turns the gains between equal values into 0.",
    ),
)


def one_order(about: str, order: Any, goes_left: Any) -> Case:
    return case(about, order=np.array(order), goes_left=np.array(goes_left) == 1)


def random_order(rng: Rng) -> Iterator[Case]:
    for n in 6, 9, 12:
        yield one_order(f"{n} rows", rng.permutation(12)[:n], rng.randint(2, size=12))


PICK = "order[goes_left[order]]"
MASK = (
    "A mask needs one entry for each entry of the array that it picks from, in the same order. "
    "`goes_left` is listed by row number: is each row of `order` looked up in it?"
)
rows_on_left = Exercise(
    "rows_on_left",
    call="usable(rows_on_left(order, goes_left))",
    public=[
        one_order("two rows", [0, 1], [1, 0]),
        one_order("rows out of order", [2, 0, 1], [1, 0, 1]),
        one_order("a node with only some of the rows", [3, 1], [1, 1, 0, 0]),
        case(
            f"{LONG:,} rows",
            "rows_on_left(order, goes_left)[::300]",
            STEPS,
            order=Code(f"{EVERY_ROW} * 7 % {LONG}"),
            goes_left=Code(f"{EVERY_ROW} % 3 == 0"),
        ),
        one_order("no row that goes left", [2, 0], [0, 1, 0]),
    ],
    hidden=random_order,
    worked=worked.rows_in_order,
    mistakes=[
        Mistake(
            "mask not put in order",
            MASK,
            {PICK: "order[goes_left]"},
        ),
        Mistake(
            "row numbers sorted",
            "These are the right rows, but they have to keep the order that they have in `order`.",
            {PICK: f"np.sort({PICK})"},
        ),
        Mistake(
            "mask returned",
            "That is the right mask. Now use it to pick the row numbers from `order`.",
            {PICK: "goes_left[order]"},
        ),
        *Mistake.forms(
            "wrong rows",
            "The result holds just the entries of `order` that go left. Are yours row numbers, "
            "and not positions? Are they picked by a mask that is True for just those rows?",
            {PICK: "np.flatnonzero(goes_left[order])"},
            {PICK: "np.flatnonzero(goes_left)"},
        ),
    ],
    symptoms={
        "mask not put in order": "'boolean index' in error",
        "wrong rows": "set(got) != set(expected)",
    },
    hints=(
        "First find out, for each entry of `order`, whether that row goes left.",
        "Indexing `goes_left` with `order` gives a mask that is as long as `order`.",
        "Indexing an array with a mask keeps the entries where the mask is `True`, in order.",
    ),
)


def dealt(about: str, order: Any, goes_left: Any) -> Case:
    values = np.arange(np.size(order)).reshape(np.shape(order)) + 0.5
    return case(about, order=np.array(order), values=values, goes_left=np.array(goes_left) == 1)


def random_orders(rng: Rng) -> Iterator[Case]:
    for columns in 2, 3, 5:
        rows, goes_left = rng.permutation(12)[:8], rng.randint(2, size=12)
        goes_left[rows[:2]] = 0, 1
        yield dealt(
            f"{columns} columns", [rng.permutation(rows) for _ in range(columns)], goes_left
        )


AS_INDEX = "[goes_left[np.array(rows)] for rows, _ in split_sorted(order, values, goes_left)]"
ORDERS = "[(g[0], e[0]) for g, e in zip(got, expected)]"
FOLD = ".reshape(len(order), -1)"
split_sorted = Exercise(
    "split_sorted",
    call="split_sorted(order, values, goes_left)",
    public=[
        dealt("two rows", [[0, 1]], [1, 0]),
        dealt("rows out of order", [[2, 0, 1]], [1, 0, 1]),
        dealt("a node with only some of the rows", [[3, 1]], [1, 1, 0, 0]),
        dealt("row numbers that are used as an index", [[2, 0, 1]], [1, 0, 1]) | {"call": AS_INDEX},
        dealt("two columns", [[0, 1, 2], [2, 1, 0]], [1, 1, 0]),
        dealt("three columns", [[0, 4, 2, 3], [3, 2, 0, 4], [2, 3, 4, 0]], [0, 1, 1, 0, 1]),
        case(
            "equal values",
            order=np.array([[3, 0, 2, 1]]),
            values=np.full((1, 4), -500.12345),
            goes_left=np.array([True, False, False, True]),
        ),
        case(
            f"{LONG:,} rows",
            "[np.array(side)[..., ::700] for side in split_sorted(order, values, goes_left)]",
            STEPS,
            order=Code(f"{EVERY_ROW}[None] * 7 % {LONG}"),
            values=Code(f"{EVERY_ROW}[None] / 2"),
            goes_left=Code(f"{EVERY_ROW} % 3 == 0"),
        ),
    ],
    hidden=random_orders,
    worked=worked.rows_in_order,
    mistakes=[
        Mistake(
            "sides swapped",
            "The left child comes first, and it has the rows where `goes_left` is True.",
            {"mask, ~mask": "~mask, mask"},
        ),
        *Mistake.forms(
            "mask not put in order",
            MASK,
            {"goes_left.take(order)": "np.tile(goes_left, (len(order), 1))"},
            {
                "goes_left.take(order)": "goes_left",
                "order.take(at), values.take(at)": "order[:, side], values[:, side]",
                "np.flatnonzero(side).reshape(len(order), -1)": "0",
            },
        ),
        Mistake(
            "first column's mask for all",
            "Each column has the rows in a different order, so each needs its own mask.",
            {"goes_left.take(order)": "np.tile(goes_left[order[0]], (len(order), 1))"},
        ),
        Mistake(
            "left flat",
            "The arrays are flat, but each needs one line per column.",
            {FOLD: ""},
        ),
        Mistake(
            "positions for row numbers",
            "A child's order holds row numbers from its parent's order, not positions in it.",
            {"order.take(at)": "at % order.shape[1]"},
        ),
        Mistake(
            "order lost",
            "A child has the right rows, but not in the order that they have in `order`.",
            {"order.take(at)": "np.sort(order.take(at))"},
        ),
        *Mistake.forms(
            "parts in the wrong order",
            "Return one pair for each child: its order, then its values.",
            {"return children": "return list(zip(*children))"},
            {"order.take(at), values.take(at)": "values.take(at), order.take(at)"},
        ),
        Mistake(
            "sizes that do not fit",
            "The sizes for `reshape` do not fit. A child has a line for each line of `order`, "
            "however many, and only its share of this node's rows.",
            {FOLD: ".reshape(2, -1)"},
            says="cannot reshape",
        ),
        Mistake(
            "four results",
            "Return two pairs, one for each child, and not four separate arrays.",
            {"return children": "return [*children[0], *children[1]]"},
        ),
        Mistake(
            "row numbers that are not integers",
            "A child's order picks rows later on, so its array needs an integer dtype.",
            {"order.take(at)": "order.take(at).astype(object)"},
            says="integer",
        ),
        Mistake(
            "values out of step",
            "The row numbers are right, but not the values. Does each child get, for every "
            "column, the entries of `values` at the same positions as its row numbers?",
            {"values.take(at)": "values[:, : at.shape[1]]"},
        ),
        Mistake(
            "wrong rows in a child",
            "A child has the wrong rows. In each line of `order`, those that are True in "
            "`goes_left` go left, and the others go right. Is each put in its own child's array?",
            {"mask, ~mask": "mask, mask"},
        ),
    ],
    symptoms={
        "mask not put in order": "'boolean index' in error and 'two rows' in passed",
        "four results": "len(got) == 4",
        "sides swapped": "order.size > 2 and same(got, expected[::-1])",
        "left flat": "same(got, [[flat(part) for part in side] for side in expected])",
        "parts in the wrong order": (
            "'index' not in about and (same(got, [[*pair] for pair in zip(*expected)]) or "
            "same(got[0], expected[0][::-1]))"
        ),
        "values out of step": f"all(g == e for g, e in {ORDERS}) and len(got[0]) == 2",
        "order lost": f"all(np.array_equal(np.sort(g), np.sort(e)) for g, e in {ORDERS})",
        "wrong rows in a child": (
            f"any(np.ndim(g) == 2 and set(flat(g)) != set(e[0]) for g, e in {ORDERS})"
        ),
    },
    hints=(
        "First find out, for each entry of `order`, whether that row goes left.",
        "Looking `order` up in `goes_left` gives a mask with the shape of `order`. It picks from "
        "`order` and from `values` alike, and its opposite picks the right child's.",
        "What a mask picks is flat, column after column, so reshape it to one line per column. "
        "For speed, find each side's flat positions once and `take` them from both arrays.",
    ),
)


def random_tallies(rng: Rng) -> Iterator[Case]:
    for classes in 2, 3, 5:
        yield case(f"{classes} classes", tally=random_tally(rng, classes))


tally_gains = Exercise(
    "tally_gains",
    call="tally_gains(tally)",
    public=[
        case("two bins", tally=np.array([[[1, 0]], [[0, 1]]])),
        case("several rows in a bin", tally=np.array([[[2, 1, 0]], [[0, 1, 3]]])),
        case("empty bins", tally=np.array([[[0, 2, 0, 1]], [[0, 0, 0, 1]]])),
        case("three classes", tally=np.array([[[2, 0, 1]], [[0, 1, 1]], [[1, 0, 2]]])),
        case("two columns", tally=np.array([[[2, 1, 0], [1, 2, 0]], [[0, 1, 1], [2, 0, 0]]])),
        case(
            f"{LONG:,} bins",
            "np.asarray(tally_gains(tally))[:, ::700]",
            STEPS,
            tally=Code(f"np.array([[{EVERY_ROW} < 1000], [{EVERY_ROW} > 500]], dtype=int)"),
        ),
        case(
            large("12 classes, one with no rows"),
            tally=Code("np.arange(24).reshape(12, 1, 2) // 2 * 9 % [50, 7]"),
        ),
    ],
    hidden=random_tallies,
    worked=worked.tally_gains,
    mistakes=[
        *Mistake.forms(
            "no running total",
            "A cut sends its own bin left and every lower bin too. Is there a running total, and "
            "does it go along the bins?",
            {"tally.cumsum(axis=2)": "tally", "left[:, 0, -1]": "tally[:, 0].sum(axis=1)"},
            {"axis=2": "axis=0", "left[:, 0, -1]": "tally[:, 0].sum(axis=1)"},
        ),
        Mistake(
            "own bin left out",
            "The cut for a bin sends that bin left as well.",
            {"cumsum(axis=2)": "cumsum(axis=2) - tally", "left[:, 0, -1]": "tally[:, 0].sum(1)"},
        ),
        *Mistake.forms(
            "wrong size of the left side",
            "A left side's size is the number of rows in its bin and all lower bins. A bin can "
            "hold many rows or none.",
            {"left.sum(axis=0)": "np.arange(1, tally.shape[2] + 1)"},
            {"left.sum(axis=0)": "tally.sum(axis=0)"},
        ),
        Mistake(
            "first column's sizes for all",
            "The sizes of the left sides differ from column to column.",
            {"left.sum(axis=0)": "left.sum(axis=0)[0]"},
        ),
        *Mistake.forms(
            "wrong totals",
            "The node's totals count each row once. Every column has every row, so add up the "
            "bins of one column alone.",
            {"left[:, 0, -1]": "tally.sum(axis=(1, 2))"},
            {"left[:, 0, -1]": "tally[:, 0, -1]"},
            {"left[:, 0, -1]": "left[:, 0].sum(axis=1)"},
        ),
        Mistake(
            "one entry short",
            "Each line is one entry short. Here there is an entry for every bin, the first and "
            "the last included.",
            {"left[:, 0, -1])": "left[:, 0, -1])[:, :-1]"},
        ),
        Mistake(
            "totals for each column",
            "Some shapes do not fit. Does `totals` have one axis, with one number for each class?",
            {"left[:, 0, -1]": "left[:, :, -1]"},
        ),
        Mistake(
            "empty side not 0",
            EMPTY_SIDE,
            {"left[:, 0, -1])": "left[:, 0, -1]) / (left.sum(axis=0) < tally[:, 0].sum())"},
        ),
        *gini_mistakes("cut_gains", "left[:, 0, -1]"),
        Mistake(
            "two classes only",
            "There can be any number of classes, and each has its own term.",
            {"left = tally.cumsum": ("left = np.array([tally[0], tally[1:].sum(axis=0)]).cumsum")},
        ),
    ],
    symptoms={
        "one entry short": "np.shape(got) == (tally.shape[1], tally.shape[2] - 1)",
        "empty side not 0": (  # the remainder is 0 if no row or every row goes left
            "'several' in about and same(np.where(tally.sum(0).cumsum(1) % tally[:, 0].sum(), "
            "got, 0).tolist(), expected)"
        ),
        "two classes only": rule("three classes", passes=["two bins", "several rows in a bin"]),
        **gini_symptoms("tally[:, 0].sum(axis=1)"),
    },
    hints=(
        "All three arguments of `cut_gains` can be worked out from the histogram.",
        "`left` is a running total along the bins. Adding it up over the classes gives `n_left`.",
        "Any one column has met every row by its last bin, and that gives the totals.",
    ),
)


def rows(about: str, X: Any, y: Any, max_depth: int | None = None) -> Case:
    X = np.array(X, dtype=float).reshape(len(y), -1)
    return case(about, X=X, y=np.array(y), max_depth=max_depth)


def random_rows(rng: Rng) -> Iterator[Case]:
    for n, classes, depth in (10, 2, None), (14, 3, 2), (30, 4, 3):
        X, y = rng.randint(-9, 60, size=(n, 2)) / 2, rng.randint(classes, size=n)
        yield rows(f"{classes} classes and max_depth={depth}", X, y, depth)


STOP = "depth == max_depth"
DEPTH = "max(np.cumsum([(c == '{') - (c == '}') for c in str(got)])) - 1"  # by its nested dicts
grow = Exercise(
    "grow",
    call="grow(X, y, max_depth)",
    view="nested(result)",
    rules_out=TREES,
    public=[
        rows("a pure node", [1, 2], [1, 1]),
        rows("one cut", [1, 2], [0, 1]),
        rows("a tie and no cut", [5, 5], [3, 1]),
        rows("max_depth=0", [1, 2, 3, 4], [0, 1, 1, 2], 0),
        rows("two levels", [1, 2, 3], [0, 1, 0]),
        rows("max_depth=1", [1, 2, 3, 4], [0, 1, 1, 0], 1),
        rows("two columns", [[1, 1], [1, 2], [2, 1], [2, 2]], [0, 1, 2, 3], 2),
        rows("a long branch on the left", [1, 2, 3, 4, 5, 6], [0, 1, 0, 2, 2, 2], 2),
        rows("a long branch", range(11), [3, 3, 3, 3, 0, 1, 0, 2, 2, 2, 4], 3),
        case(
            f"{LONG:,} rows",
            steps=STEPS,
            X=Code(f"{EVERY_ROW}[:, None] % 7.0"),
            y=Code("(X[:, 0] > 4).astype(int)"),
            max_depth=1,
        ),
        rows("a threshold of 0", [-1, 1, 3], [0, 1, 1]),
        rows("values with many decimals", [0.12341, 0.12344, 0.5], [0, 1, 1]),
        rows("one row of another class", [0] * 24 + [1], [0] * 24 + [1]),
        rows(large("22 levels"), range(23), np.arange(23) % 2) | {"call": "grow(X, y)"},
    ],
    hidden=random_rows,
    edges=["0 taken for no limit", "tie to the wrong class"],
    worked=worked.node_list,
    mistakes=[
        *Mistake.forms(
            "depth off by one",
            "The root is at depth 0, and a node at `max_depth` is a leaf.",
            {STOP: "depth - 1 == max_depth"},
            {STOP: "max_depth is not None and depth + 1 >= max_depth"},
        ),
        Mistake(
            "grows past max_depth",
            "It grows past `max_depth`. Is every node at that very depth a leaf? Is the root at "
            "depth 0, and each child one deeper than its parent?",
            {"depth + 1": "depth"},
        ),
        Mistake(
            "0 taken for no limit",
            "With `max_depth=0` the root is a leaf. Is the root tested too, and is 0 told from "
            "None?",
            {STOP: f"max_depth and {STOP}"},
        ),
        Mistake(
            "None compared with a number",
            "`max_depth` may be None, which is neither above nor below any number.",
            {STOP: "depth >= max_depth"},
            says="and 'NoneType'",
        ),
        Mistake(
            "children swapped",
            "The first child from `split` belongs at `left`, and the second at `left + 1`.",
            {"in node.split(*cut)": "in node.split(*cut)[::-1]"},
        ),
        *Mistake.forms(
            "children in the wrong places",
            "Each place after the root has to hold one child, at its parent's `left` or "
            "`left + 1`. Here a place is empty, shared or never reached. Do the children take the "
            "next two free places?",
            {"*cut, len(tree)": "*cut, at + 1"},
            {
                "*cut, len(tree)": "*cut, at + 1",
                "child in node.split(*cut)": "place, child in enumerate(node.split(*cut), at + 1)",
                "child, len(tree)": "child, place",
            },
        ),
        *Mistake.forms(
            "leaf does not lead to itself",
            "A leaf's `left` is its own position in the list.",
            {"np.inf, at,": "np.inf, 0,"},
            {"np.inf, at,": "np.inf, -1,"},
        ),
        Mistake(
            "tie to the wrong class",
            "Of equally frequent classes, the smallest is the label.",
            {"node.totals.argmax()": "len(node.totals) - 1 - node.totals[::-1].argmax()"},
        ),
        Mistake(
            "places not reserved",
            "That place is not in the list. Does each split add two places, and do its children "
            "take just those two?",
            {"tree.append(None)": "pass"},
            says="list assignment index",
        ),
        *Mistake.forms(
            "leaf in another form",
            "A leaf has the column 0 and the threshold `np.inf`, so that every row goes left, to "
            "the leaf itself.",
            {"(0, np.inf, at,": "(-1, 0.0, at,"},
            {"(0, np.inf, at,": "(-1, np.inf, at,"},
        ),
        *Mistake.forms(
            "wrong label",
            "A node has the wrong label. Every node, split or not, holds the most frequent class "
            "of its own rows, and the smallest on a tie. Its `totals` count them.",
            {"argmax()": "max()"},
            {"node.totals.argmax()": "np.bincount(node.y).argmax()"},
        ),
        *Mistake.forms(
            "leaf too early",
            "The tree has too few nodes. Only a node with no cut or at `max_depth` is a leaf. "
            "Does each child get its own rows, and its parent's depth plus 1? Is the root at "
            "depth 0?",
            {STOP: f"{STOP} or len(node.rows) < 3"},
            {STOP: f"{STOP} or node.totals.max() > 0.95 * len(node.rows)"},
        ),
        Mistake(
            "no cut not handled",
            "`best_cut` gives `None` if no cut gains anything, also for a node that is not pure. "
            "That node is a leaf.",
            {"if cut is None": f"if {STOP} or node.totals.max() == len(node.rows)"},
            says="NoneType",
        ),
    ],
    symptoms={
        "leaf in another form": (
            "'pure' in about and np.shape(result) == (1, 4) and result[0][:2] != [0, np.inf]"
        ),
        "leaf does not lead to itself": (
            "any(t == np.inf and left != at for at, (_, t, left, _) in enumerate(result))"
        ),
        "children in the wrong places": (
            "'a pure node' in passed and (None in result or [*range(1, len(result))] != "
            "sorted(left + k for _, t, left, _ in result if t != np.inf for k in (0, 1)))"
        ),
        "0 taken for no limit": rule(
            "max_depth=0", passes=["one cut", "max_depth=1", "a long branch"], alike=True
        ),
        "grows past max_depth": f"{DEPTH} > max_depth",
        "None compared with a number": "'NoneType' in error and 'not supported' in error",
        "leaf too early": "isinstance(got, dict) and len(flat(got)) < len(flat(expected))",
        "children swapped": rule("one cut", passes=["a pure node", "max_depth=0"], alike=True),
        "tie to the wrong class": rule("a tie and no cut", passes=["max_depth=0"], alike=True),
        "wrong label": (
            "isinstance(got, dict) and any(g != e and (type(e) is int or 'label' in str(e)) for "
            "g, e in zip(flat(got), flat(expected), strict=True) if len(result) < 4)"
        ),
    },
    proven=["grows past max_depth"],
    hints=(
        "Keep two lists: the tree, and the nodes that wait. A waiting node needs to remember its "
        "place in the tree and its depth. Start with one place, for the root.",
        "While any node waits, take one off. Unless it is at the depth limit, ask for its cut. "
        "With no cut, write a leaf into its place. The label comes from its `totals`.",
        "With a cut, the tree's present length is `left`. Add two empty places, and let the two "
        "children from `split` wait, each with its place and a depth one greater.",
    ),
)


def routed(about: str, X: Any, nodes: list, steps: int | None = None, call: str = "") -> Case:
    column, threshold, left = (np.array([node[at] for node in nodes]) for at in range(3))
    X = X if isinstance(X, Code) else np.array(X, dtype=float)
    return case(about, call, steps, X=X, column=column, threshold=threshold, left=left)


def leaves(*positions: int) -> list:
    return [(0, np.inf, at) for at in positions]


def node_list(
    X: Array, y: Array, max_depth: int | None = None
) -> list[tuple[int, float, int, int]]:
    """The engine's tree, with leaves that lead to themselves."""
    tree = engine.grow(X, y, Rules("gini", max_depth))
    fields = tree.column, tree.threshold, tree.left, tree.value
    nodes = enumerate(zip(*(field.tolist() for field in fields), strict=True))
    return [node if node[2] >= 0 else (0, np.inf, at, node[3]) for at, node in nodes]


def random_trees(rng: Rng) -> Iterator[Case]:
    for columns in 2, 3, 5:
        nodes = node_list(rng.randint(6, size=(14, columns)), rng.randint(3, size=14))
        X = rng.randint(12, size=(10, columns)) / 2 + 0.25 * (columns == 5)
        yield routed(f"{columns} columns", X, nodes)


CHAIN = node_list(np.arange(105)[:, None], np.arange(105) % 2)
STUMP = [(0, 2.0, 1), *leaves(1, 2)]
LOPSIDED = [(0, 2.0, 1), *leaves(1), (0, 4.0, 3), *leaves(3, 4)]
BUSHY = [(1, 5.0, 1), (0, 2.0, 5), (1, 8.0, 3), *leaves(3, 4, 5, 6)]
BACKWARDS = [(0, 2.0, 3), (0, 4.0, 5), *leaves(2, 3), (0, 6.0, 1), *leaves(5, 6)]
FINE = [(0, 0.3333333333, 1), *leaves(1, 2)]


def stepped(about: str, X: Any, at: Any, nodes: list) -> Case:
    column, threshold, left = (np.array([node[k] for node in nodes]) for k in range(3))
    X, at = np.array(X, dtype=float), np.array(at)
    return case(about, X=X, at=at, column=column, threshold=threshold, left=left)


def random_steps(rng: Rng) -> Iterator[Case]:
    for n in 6, 9, 12:
        yield stepped(f"{n} rows", rng.randint(10, size=(n, 2)), rng.randint(4, size=n), BUSHY)


step_down = Exercise(
    "step_down",
    call="usable(step_down(X, at, column, threshold, left))",
    public=[
        stepped("two rows at the root", [[1], [3]], [0, 0], STUMP),
        stepped("a value at the threshold", [[2]], [0], STUMP),
        stepped("a row at a leaf", [[1], [5]], [1, 2], LOPSIDED),
        stepped("rows that need different columns", [[7, 1], [9, 6]], [1, 2], BUSHY),
        case(
            f"{LONG:,} rows",
            "step_down(X, at, column, threshold, left)[-6:]",
            STEPS,
            X=Code(f"{EVERY_ROW}[:, None] % 6.0"),
            at=Code(f"{EVERY_ROW} * 0"),
            column=np.array([0, 0, 0]),
            threshold=np.array([2, np.inf, np.inf]),
            left=np.array([1, 1, 2]),
        ),
        stepped("a threshold of 0", [[-1], [1]], [0, 0], [(0, 0.0, 1), *leaves(1, 2)]),
        stepped("a value with many decimals", [[0.3333333332], [0.4]], [0, 0], FINE),
    ],
    hidden=random_steps,
    worked=worked.one_step,
    mistakes=[
        Mistake(
            "equal value sent left",
            "A value equal to the threshold belongs on the right.",
            {">= threshold": "> threshold"},
        ),
        Mistake(
            "1 added for yes",
            "A row moves to `left` plus 1 if its answer is no: its value is not below.",
            {">= threshold": "< threshold"},
        ),
        Mistake(
            "whole columns picked",
            "The result needs one node for each row. Does each row pick just one cell of `X`?",
            {"np.arange(len(X)), column": ":, column"},
        ),
        Mistake(
            "not a child",
            "A row takes exactly one step: to its own node's `left`, or to the place after that. "
            "Here a row ends somewhere else.",
            {"left[at]": "at + 1"},
        ),
        *Mistake.forms(
            "wrong child",
            "A row goes the wrong way. It goes to `left` if its own value, in its own node's "
            "column, is below that node's threshold, and to `left + 1` if not.",
            {"column[at]": "column[0]"},
            {"threshold[at]": "threshold[0]"},
        ),
    ],
    symptoms={
        "not a child": "np.shape(got) == at.shape and not np.isin(got - left[at], [0, 1]).all()",
        "equal value sent left": rule(
            "a value at the threshold", passes=["two rows at the root"], alike=True
        ),
        "wrong child": (
            "np.shape(got) == at.shape and about.startswith(('two rows', 'a row', 'rows'))"
        ),
    },
    hints=(
        "Indexing a node array by `at` gives each row its own column, threshold or left child.",
        "To pick one cell per row, index `X` with the row numbers 0, 1, 2, ... and those columns.",
        "Compare the cells with the thresholds. A comparison counts as 0 or 1 when it is added "
        "to a number.",
    ),
)


CELLS = "cells.take(row_starts + column.take(at))"
find_leaves = Exercise(
    "find_leaves",
    call="usable(find_leaves(X, column, threshold, left))",
    rules_out=TREES,
    public=[
        routed("a tree that is one leaf", [[1], [3]], leaves(0)),
        routed("one question", [[1], [3]], STUMP),
        routed("a value at the threshold", [[2], [1]], STUMP),
        routed("leaves at different depths", [[1], [5], [3], [0]], LOPSIDED),
        routed("two columns", [[1, 9], [7, 1], [9, 6], [0, 3]], BUSHY),
        routed(
            f"{LONG:,} rows",
            Code(f"{EVERY_ROW}[:, None] % 6.0"),
            LOPSIDED,
            STEPS,
            "find_leaves(X, column, threshold, left)[-6:]",
        ),
        routed("a threshold of 0", [[-1], [1]], [(0, 0.0, 1), *leaves(1, 2)]),
        routed("a value with many decimals", [[0.3333333332], [0.4]], FINE),
        routed("children before their parent", [[3], [5]], BACKWARDS),
        routed(large("104 levels"), [[104]], CHAIN),  # more rows let a wrong shape fill the memory
    ],
    hidden=random_trees,
    edges=["equal value sent left"],
    worked=worked.all_steps,
    mistakes=[
        Mistake(
            "equal value sent left",
            "A value equal to the threshold belongs on the right.",
            {">= threshold": "> threshold"},
        ),
        Mistake(
            "sides swapped",
            "A row below the threshold goes to `left`; it is the others that go one further.",
            {">= threshold.take(at))": "< threshold.take(at)) * (below != at)"},
        ),
        *Mistake.forms(
            "stops before a leaf",
            "It returns a node that is not a leaf. Every row has to go on until its node leads to "
            "itself. Does your loop end too soon, or return the positions of an earlier step?",
            {"at = below +": "return below +"},
            {".all()": ".any()"},
        ),
        *Mistake.forms(
            "the root's question throughout",
            "Each row is asked about the column and the threshold of the node that it is at now.",
            {"column.take(at)": "column[0]"},
            {"threshold.take(at)": "np.where(below == at, np.inf, threshold[0])"},
        ),
        Mistake(
            "whole columns picked",
            "The result needs one node for each row. Does each row pick just one cell of `X`?",
            {CELLS: "X[:, column[at]]"},
        ),
        Mistake(
            "floats for positions",
            "An index has to hold integers. Is one made of floats, as `np.zeros` is by default?",
            {", dtype=int": "", "left.take(at)": "left[at]"},
            says="integer",
        ),
    ],
    symptoms={
        "equal value sent left": rule(
            "a value at the threshold", passes=["one question"], alike=True
        ),
        "stops before a leaf": (
            "'one question' in passed and len(got) == len(X) and any(left[got] != got)"
        ),
    },
    proven=["stops before a leaf"],
    hints=(
        "Start every row at node 0, and loop over levels, not over rows.",
        "Indexing a node array by `at` gives each row its own column, threshold or left child. "
        "A comparison counts as 0 or 1 when it is added to a number.",
        "Stop once `left` leads every row to where it already is. For extra speed, `take` from the "
        "flattened `X`, where a cell's position is its row times the width, plus its column.",
    ),
)
