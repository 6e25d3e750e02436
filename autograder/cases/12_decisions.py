"""Lesson 12: cases, known mistakes and hints."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from autograder.authoring import Code, Exercise, Mistake, Rng, case, large, rule
from autograder.authoring.worked import Rows
from treecourse.checking.records import Case
from treecourse.trees.engine import Array


def ints(digits: str) -> Array:
    return np.array([int(digit) for digit in digits])


def calls(about: str, y: str, called: str) -> Case:
    return case(about, y=ints(y), called=ints(called) == 1)


MANY = case(
    large("150 customers"), y=Code("np.arange(150) % 3 // 2"), called=Code("np.arange(150) > 42")
)


def customers(rng: Rng) -> tuple[Array, Array]:
    """Labels of both kinds, and probabilities with many ties that say something about them."""
    n = rng.randint(15, 50)
    p = rng.choice([0.0, 1.0, *rng.beta(1, 2, size=9).round(3)], size=n)
    y = (rng.rand(n) < 0.1 + 0.7 * p).astype(int)
    y[:2] = 0, 1
    return y, p


def random_calls(rng: Rng) -> Iterator[Case]:
    for threshold in 0.1, 0.2, 0.3, 0.5, 0.7, 0.9:
        y, p = customers(rng)
        yield case("more customers", y=y, called=p >= threshold)


def shares_of_sales(g: Any) -> Rows:
    sales, (precision, recall) = g.y[g.called].sum(), g.precision_recall(g.y, g.called)
    yield {"share": "precision", "sales": sales, "out of": g.called.sum(), "result": precision}
    yield {"share": "recall", "sales": sales, "out of": g.y.sum(), "result": recall}


# With these counts, a wrong share tells which count was divided by which.
COUNTED = calls(
    "5 sales, 3 wasted calls, 2 missed buyers and 10 others",
    "1" * 4 + "0" * 3 + "1" * 2 + "0" * 10 + "1",
    "1" * 7 + "0" * 12 + "1",
)


def wrong_divisor(part: int, count: int) -> str:
    """The symptom of a share with the right count on top, and another sum of counts below."""
    sums = sorted({2, 3, 5, 7, 8, 10, 12, 13, 15, 17, 20} - {count})
    return (
        f"len(y) == 20 and not same(got[{part}], expected[{part}]) "
        f"and round({count} / got[{part}], 5) in {sums}"
    )


NOT_ON_INTEGERS = (
    "`~` reverses True and False, but it turns the numbers 0 and 1 into -1 and -2. "
    "Compare `y` with 0 instead."
)
Y_AS_POSITIONS = (
    "`y` holds numbers, so `called[y]` reads them as the positions 0 and 1. Compare `y` with a "
    "label to get True and False."
)
ABOVE_1 = (
    "A share is never above 1, but one of yours is. The count on top has to be a part of the "
    "count below. If that is a sum, does it have its brackets?"
)
PRECISION, RECALL = "sales / called.sum()", "sales / y.sum()"
SHARES, EMPTY = f"{PRECISION}, {RECALL}", "not called.any() or not y.any()"
SPECIFICITY = "(~called[y == 0]).mean()"

precision_recall = Exercise(
    "precision_recall",
    call="precision_recall(y, called)",
    worked=shares_of_sales,
    public=[
        calls("three buyers and two calls", "1110", "1001"),
        calls("a call to everyone", "10010", "11111"),
        calls("two sales in three calls", "0111011", "1100001"),
        calls("no wasted call", "110100", "010000"),
        calls("no calls", "10100", "00000"),
        calls("no buyers", "00000", "01100"),
        calls("one buyer, who is called", "1", "1"),
        COUNTED,
        calls("calls that are all wasted", "1100000", "0011100"),
        MANY,
    ],
    hidden=random_calls,
    edges=["no calls", "no buyers", "division by zero", "another value for an empty group"],
    mistakes=[
        Mistake(
            "precision and recall swapped",
            "Precision comes first, and is a share of the calls. Recall is a share of the buyers.",
            {SHARES: f"{RECALL}, {PRECISION}"},
        ),
        Mistake(
            "true negatives counted",
            "Count only buyers who are called. A non-buyer who is not called is in neither share.",
            {"y[called].sum()": "(y == called).sum()"},
        ),
        *Mistake.forms(
            "divided by all customers",
            "Divide by the number of calls for precision, and of buyers for recall.",
            {"/ called.sum()": "/ len(called)"},
            {"/ y.sum()": "/ len(y)"},
            {"/ called.sum()": "/ len(called)", "/ y.sum()": "/ len(y)"},
        ),
        Mistake("y used as positions", Y_AS_POSITIONS, {"y[called].sum()": "called[y].sum()"}),
        *Mistake.forms(
            "specificity",
            "One of your results is the share of the non-buyers who are not called, which is the "
            "specificity. Precision and recall both have the sales on top.",
            {SHARES: f"{RECALL}, {SPECIFICITY}"},
            {SHARES: f"{PRECISION}, {SPECIFICITY}"},
            {SHARES: f"{SPECIFICITY}, {RECALL}"},
        ),
        Mistake(
            "accuracy",
            "One of your results is the accuracy. Precision and recall both have the sales on top.",
            {PRECISION: "np.mean(y == called)"},
        ),
        Mistake(
            "non-buyers as the positive class",
            "The positives are the buyers, where `y` is 1, and the calls, where `called` is True.",
            {"    sales = ": "    y, called = 1 - y, ~called\n    sales = "},
        ),
        *Mistake.forms(
            "division by zero",
            "With no calls or no buyers there is nothing to divide by: that share is 0.",
            {EMPTY: "not y.any()"},
            {EMPTY: "not called.any()"},
            {EMPTY: "False"},
        ),
        *Mistake.forms(
            "another value for an empty group",
            "With no calls the precision is 0, and with no buyers the recall is 0.",
            *(
                {"0.0, 0.0": f"0 if called.any() else {other}, 0 if y.any() else {other}"}
                for other in (None, 1)
            ),
        ),
        Mistake(
            "wrong divisor for precision",
            "Precision is the sales divided by all the calls: the true and the false positives.",
            {"sales / called.sum()": "sales / (y == 0).sum()"},
        ),
        Mistake(
            "wrong divisor for recall",
            "Recall divides the sales by all the buyers: the true positives and the false "
            "negatives.",
            {"sales / y.sum()": "sales / (y == called).sum()"},
        ),
        Mistake(
            "sales miscounted",
            "Both shares have the sales on top: the customers who are called and who buy. Does "
            "your count take each of them once, and nobody else?",
            {"y[called].sum()": "(1 - y[called]).sum()"},
        ),
        Mistake("share above 1", ABOVE_1, {PRECISION: "sales / sales + called.sum() - sales"}),
        Mistake(
            "no sale counted",
            "Both shares are 0, although there are sales. Is the count of sales 0, or reset in a "
            "loop? Is there a `//`, or an `is True`, which never holds for an array's entry?",
            {"sales / ": "sales * 0 / "},
        ),
    ],
    symptoms={
        "precision and recall swapped": "len(y) == 20 and same(got, expected[::-1])",
        "sales miscounted": (
            "len(y) == 20 and got[0] > 0 and (same(got[0] * 8, got[1] * 7) or got[0] < 1 and "
            "same(2 / got[0] - 2, 3 / got[1] - 3))"
        ),
        "wrong divisor for precision": wrong_divisor(0, 5),
        "wrong divisor for recall": wrong_divisor(1, 5),
        "no sale counted": "len(y) == 20 and got == [0, 0]",
        "share above 1": "max(got) > 1.01",
        "another value for an empty group": (
            "about in ['no calls', 'no buyers'] and len(got) == 2 and 'no wasted call' in passed "
            "and not any(np.isnan(share or 0) for share in got)"
        ),
        "division by zero": rule(
            ["no calls", "no buyers"], passes=["no wasted call", "three buyers and two calls"]
        ),
    },
    hints=(
        "Both shares have the same number on top: the true positives.",
        "You need three counts: the calls, the buyers, and the buyers who are called.",
        "Pick the labels of the called customers and add them up. Divide that by each of the "
        "other two counts.",
    ),
)


def rates_by_class(g: Any) -> Rows:
    for label, name in enumerate(["non-buyers", "buyers"]):
        own = g.called[g.y == label]
        yield {"class": name, "called": own.sum(), "out of": len(own), "rate": own.mean()}


FALSE_RATE, TRUE_RATE = "called[y == 0].mean()", "called[y == 1].mean()"

roc_point = Exercise(
    "roc_point",
    call="roc_point(y, called)",
    worked=rates_by_class,
    public=[
        calls("three buyers and two calls", "1110", "1001"),
        calls("two buyers in five", "01001", "11001"),
        calls("no calls", "10100", "00000"),
        calls("a call to everyone", "10010", "11111"),
        calls("three buyers in eight", "00101001", "10101100"),
        calls("no wasted call", "110100", "010000"),
        COUNTED,
        calls("calls that are all wasted", "1100000", "0011100"),
        MANY,
    ],
    hidden=random_calls,
    mistakes=[
        Mistake(
            "rates swapped",
            "Return the false positive rate first. It is a share of the non-buyers.",
            {"return false_rate, true_rate": "return true_rate, false_rate"},
        ),
        *Mistake.forms(
            "share of the calls",
            "Each rate is a share of one class, not of the calls. Divide by the number of "
            "non-buyers, or of buyers.",
            {FALSE_RATE: "(1 - y[called]).sum() / max(1, called.sum())"},
            {TRUE_RATE: "y[called].sum() / max(1, called.sum())"},
            {".mean()": ".sum() / max(1, called.sum())"},
        ),
        *Mistake.forms(
            "specificity",
            "You give the share of the non-buyers who are not called, which is the specificity. "
            "The false positive rate is the share who are called.",
            {FALSE_RATE: f"1 - {FALSE_RATE}"},
            {"return false_rate, true_rate": "return true_rate, 1 - false_rate"},
        ),
        *Mistake.forms(
            "false negative rate",
            "One of your results is the share of the buyers who are missed. Both rates count "
            "customers who are called.",
            {FALSE_RATE: f"1 - {TRUE_RATE}"},
            {TRUE_RATE: f"1 - {TRUE_RATE}"},
        ),
        *Mistake.forms(
            "divided by the other class",
            "Divide the false positives by the non-buyers, and the true positives by the buyers.",
            {FALSE_RATE: "called[y == 0].sum() / y.sum()"},
            {
                FALSE_RATE: "called[y == 0].sum() / y.sum()",
                TRUE_RATE: "called[y == 1].sum() / (y == 0).sum()",
            },
        ),
        Mistake(
            "false positives and false negatives exchanged",
            "Each rate is a share of one class of `y`. Are `y` and `called` exchanged, or the two "
            "kinds of error? A false positive is a non-buyer who is called.",
            {
                FALSE_RATE: "y[~called].sum() / max(1, (~called).sum())",
                TRUE_RATE: "y[called].sum() / max(1, called.sum())",
            },
        ),
        Mistake(
            "wrong count on top",
            "On top, the false positive rate has the non-buyers who are called, and the true "
            "positive rate has the buyers who are called.",
            {FALSE_RATE: "called.sum() / (y == 0).sum()"},
        ),
        Mistake(
            "counts for rates", "Divide each count by the size of its class.", {".mean()": ".sum()"}
        ),
        *Mistake.forms(
            "divided by all customers",
            "Each rate is a share of one class: the non-buyers, or the buyers.",
            {".mean()": ".sum() / len(y)"},
            {FALSE_RATE: "called[y == 0].sum() / len(y)"},
        ),
        *Mistake.forms(
            "~ on 0s and 1s",
            NOT_ON_INTEGERS,
            {"called[y == 0]": "called[~y]"},
            {FALSE_RATE: "(called & ~y).sum() / (~y).sum()"},
        ),
        *Mistake.forms(
            "y used as positions",
            Y_AS_POSITIONS,
            {"called[y == 1]": "called[y]"},
            {"called[y == 1]": "called[y]", "called[y == 0]": "called[1 - y]"},
        ),
        Mistake(
            "wrong divisor for the false positive rate",
            "The false positive rate divides by all the non-buyers: the false positives and the "
            "true negatives.",
            {"called[y == 0].mean()": "called[y == 0].sum() / (y != called).sum()"},
        ),
        Mistake(
            "wrong divisor for the true positive rate",
            "The true positive rate divides by all the buyers: the true positives and the false "
            "negatives.",
            {"called[y == 1].mean()": "called[y == 1].sum() / (y == called).sum()"},
        ),
        Mistake("share above 1", ABOVE_1, {TRUE_RATE: "1 + y[~called].sum()"}),
    ],
    symptoms={
        "rates swapped": "len(y) == 20 and same(got, expected[::-1])",
        "false positives and false negatives exchanged": (
            "len(y) == 20 and (same(got[0], 2 / 12) or same(got, [2 / 5, 5 / 8]))"
        ),
        "specificity": "len(y) == 20 and any(same(rate, 10 / 13) for rate in got)",
        "false negative rate": "len(y) == 20 and any(same(rate, 2 / 7) for rate in got)",
        "wrong divisor for the false positive rate": wrong_divisor(0, 3),
        "wrong divisor for the true positive rate": wrong_divisor(1, 5),
        "counts for rates": "len(y) == 20 and {*got} in ({3, 5}, {0, 5}, {0, 3})",
        "share above 1": "len(y) == 20 and max(got) > 1",
        "wrong count on top": (
            "len(y) == 20 and any(round(rate * size, 5) in {2, 3, 5, 8} - {right} for rate, size, "
            "right in zip(got, (13, 7), (3, 5)))"
        ),
    },
    hints=(
        "Both rates ask the same question about a different class: what share of it is called?",
        "`y == 0` is True for the non-buyers. Use it to pick their entries from `called`.",
        "The mean of an array of True and False is its share of Trues. Take it for the "
        "non-buyers' entries, and then for the buyers'.",
    ),
)


def profit_by_threshold(y: Array, p: Array, value: int, cost: int) -> Rows:
    for threshold in np.unique(p):
        sales, made = y[p >= threshold].sum(), (p >= threshold).sum()
        profit = value * sales - cost * made
        yield {"threshold": threshold, "sales": sales, "calls": made, "profit": profit}


def random_prices(rng: Rng) -> Iterator[Case]:
    """In each, one threshold earns more than the others, and more than 0."""
    for cost in 5, 10, 17, 25, 30, 45:
        profits = [0]
        while max(profits) <= 0 or profits.count(max(profits)) > 1:
            (y, p), value = customers(rng), rng.randint(50, 100)
            profits = [row["profit"] for row in profit_by_threshold(y, p, value, cost)]
        yield case("more customers", y=y, p=p, value=value, cost=cost)


def priced(about: str, y: str, p: list[float], value: float = 80, cost: float = 10) -> Case:
    return case(about, y=ints(y), p=np.array(p), value=value, cost=cost)


PROFIT = "value * y[called].sum() - cost * called.sum()"
SEARCH = "max(np.unique(p), key=profit)"
PROFITS = "[profit(t) for t in np.unique(p)]"
FIRST_PEAK = """order = np.unique(p)[::{}]
    return next((t for t, u in zip(order, order[1:]) if profit(u) <= profit(t)), order[-1])"""
SIX = [0.9, 0.8, 0.6, 0.4, 0.3, 0.1]

best_threshold = Exercise(
    "best_threshold",
    call="best_threshold(y, p, value, cost)",
    worked=lambda g: profit_by_threshold(g.y, g.p, g.value, g.cost),
    public=[
        priced("three customers", "010", [0.1, 0.3, 0.8]),
        priced("a buyer with the lowest p", "1001", [0.7, 0.5, 0.25, 0.05]),
        priced("expensive calls", "1010", [0.8, 0.6, 0.4, 0.2], 50, 30),
        priced("the lesson's five customers", "11000", [0.9, 0.6, 0.6, 0.2, 0.2]),
        priced("a buyer and non-buyers with the same p", "11000", [0.7, 0.4, 0.4, 0.4, 0.1], 25),
        priced("a buyer and non-buyers with the same p", "00011", [0.4, 0.4, 0.4, 0.4, 0.7], 25),
        priced("a profit that falls and then rises", "100110", SIX, 30),
        priced("a sale that does not pay for four calls", "110001", SIX, 35),
        priced("a sale that is worth little", "1001", [0.9, 0.7, 0.5, 0.2], 15),
        priced("a sale that just pays for three calls", "1001", [0.9, 0.7, 0.5, 0.2], 35),
        priced("a cost near the value", "10001", SIX[:5], 100, 80),
        priced("a cost of 0", "1001", [0.9, 0.7, 0.5, 0.2], 15, 0),
        priced("prices with many decimals", "0100", [0.1, 0.3, 0.8, 0.2], 0.0008, 0.0001),
        priced("close values", "010101", [0.31811, 0.31812, 0, 1, 0.31813, 0.7], 50, 7),
        priced("a threshold of 0", "101", [0, 0.5, 0.9]),
        priced("a threshold of 1", "0010", [0.2, 0.6, 1, 0.9]),
        case(
            large("150 customers"),
            y=Code("np.arange(150) // 113"),
            p=Code("np.arange(150) / 151"),
            value=80,
            cost=10,
        ),
    ],
    hidden=random_prices,
    mistakes=[
        *Mistake.forms(
            "a sale counts for too much",
            "It makes calls that do not pay. A sale earns `value` once, and its call has a cost "
            "like every other. A buyer who is not called costs nothing.",
            {"cost * called.sum()": "cost * (y[called] == 0).sum()"},
            {PROFIT: f"{PROFIT} - value * y[~called].sum()"},
            {"value * y": "(2 * value + cost) * y"},
        ),
        Mistake(
            "the highest threshold always wins",
            "You always get the highest threshold. Does `profit` return the formula above, with "
            "only the called buyers as sales? If you wrote the search, does it keep the best?",
            {"y[called].sum()": "y.sum()"},
        ),
        *Mistake.forms(
            "the lowest threshold always wins",
            "You always get the lowest threshold. Does `threshold` decide who is called? Is `cost` "
            "subtracted for the calls only, and `value` earned for their buyers only? If you wrote "
            "the search, does it keep the best?",
            {"y[called].sum()": "called.sum()"},
            {"cost * called.sum()": "cost * y[called].sum()"},
        ),
        Mistake(
            "expected profit",
            "Count the real sales, from `y`. The probabilities only decide who is called.",
            {"y[called].sum()": "p[called].sum()"},
        ),
        *Mistake.forms(
            "another score than profit",
            "Choose by profit, with `value` and `cost`: not by accuracy, F1 or the ROC curve.",
            {PROFIT: "np.mean(called == y)"},
            {PROFIT: "y[called].sum() / (called.sum() + y.sum())"},
            {PROFIT: "called[y == 1].mean() - called[y == 0].mean()"},
        ),
        Mistake(
            "too few calls",
            "It stops calling while more calls would still pay. Compare total profits: do not "
            "divide by the number of calls, or charge more than `cost` for one.",
            {PROFIT: f"({PROFIT}) / called.sum()"},
        ),
        Mistake(
            "equal p not called",
            "Your threshold is too low. Is a customer whose `p` equals the threshold called? If "
            "you wrote the search, does each profit stay with its own threshold?",
            {"p >= threshold": "p > threshold"},
        ),
        *Mistake.forms(
            "wrong customers called",
            "Call all the customers at or above the threshold, and no others.",
            *({"p >= threshold": f"p {test} threshold"} for test in ("<=", "==")),
        ),
        *Mistake.forms(
            "lowest profit",
            "You get the threshold that earns least. Keep the highest profit, and call the "
            "customers at or above the threshold.",
            {"max(": "min("},
            {"p >= threshold": "p < threshold"},
        ),
        *Mistake.forms(
            "profit returned",
            "Return only the threshold, not its profit.",
            {SEARCH: f"max({PROFITS})"},
            {SEARCH: f"{SEARCH}, max({PROFITS})"},
            {SEARCH: f"max({PROFITS}), {SEARCH}"},
        ),
        Mistake(
            "position returned",
            "`argmax` gives a position. Return the threshold at that position.",
            {SEARCH: f"np.argmax({PROFITS})"},
        ),
        Mistake(
            "position used in p",
            "`argmax` gives a position in your list of thresholds, not in `p`.",
            {SEARCH: f"p[np.argmax({PROFITS})]"},
        ),
        Mistake(
            "formula for the search",
            "Cost divided by value is the other way to choose. Here, try each value of `p`.",
            {SEARCH: "cost / value"},
        ),
        *Mistake.forms(
            "fixed grid of thresholds",
            "The result has to be one of the values of `p`. Try each of those, and not a grid, "
            "percentiles or midpoints.",
            *(
                {SEARCH: f"max({grid}, key=profit)"}
                for grid in (
                    "np.linspace(0, 1, 101)",
                    "np.linspace(0, 1, 100)",
                    "np.arange(0.01, 1, 0.01)",
                    "np.arange(0.05, 0.96, 0.01)",
                )
            ),
        ),
        *Mistake.forms(
            "equal p called one at a time",
            "Customers with the same `p` are called together or not at all, and each one counts.",
            {
                f"return {SEARCH}": "order = np.argsort(-p, kind='stable')\n"
                "    return p[order][np.cumsum(value * y[order] - cost).argmax()]"
            },
            {
                f"return {SEARCH}": "order = np.argsort(p, kind='stable')[::-1]\n"
                "    return p[order][np.cumsum(value * y[order] - cost).argmax()]"
            },
        ),
        Mistake(
            "a sale counts for too little",
            "It leaves out calls that pay. A sale earns the whole `value`, and each call costs "
            "`cost` once, whether it ends in a sale or not.",
            {"value * y": "(value - cost) * y"},
        ),
        *Mistake.forms(
            "search stops early",
            "The profit can fall and rise again. Is every threshold compared with the best so far?",
            *({f"return {SEARCH}": FIRST_PEAK.format(step)} for step in (1, -1)),
        ),
        Mistake(
            "small profits lost",
            "A profit can be a small fraction. Do not round it, or ask for a least improvement.",
            {PROFIT: f"int({PROFIT})"},
        ),
        Mistake(
            "the lesson's prices",
            "Use the arguments `value` and `cost`. They are not always the lesson's 80 and 10.",
            {"value * y": "80 * y", "cost * called": "10 * called"},
        ),
    ],
    symptoms={
        "profit returned": "about == 'three customers' and 60 in flat(got)",
        "fixed grid of thresholds": (
            "isinstance(got, float) and 0 < got < 1 and np.abs(p - got).min() > 0.001 and not "
            "unused"
        ),
        "position returned": "about == 'expensive calls' and isinstance(got, int) and got > 1",
        "equal p called one at a time": rule(
            "a buyer and non-buyers with the same p",
            passes=[
                "three customers",
                "expensive calls",
                "a profit that falls and then rises",
                "a sale that is worth little",
            ],
            alike=True,
        ),
        "equal p not called": (
            "about == 'a threshold of 1' and got == 0.9 and not passed & {'three customers', "
            "'expensive calls'}"
        ),
    },
    proven=["fixed grid of thresholds"],
    hints=(
        "`profit` is the formula above, for one threshold: it needs the sales and the calls.",
        "For one threshold, find who is called. Count those customers, and the buyers among them.",
        "Compare `p` with the threshold to get `called`, and count as in exercise 1. Return the "
        "value of the sales minus the cost of the calls.",
    ),
)


def random_weights(rng: Rng) -> Iterator[Case]:
    for weight in 0.5, 1, 2.5, 7, 12, 40:
        yield case("more rows", y=customers(rng)[0], weight=weight)


def weights_by_class(g: Any) -> Rows:
    counts = np.bincount(g.y, minlength=2)
    weights = counts * [1, g.weight]
    shares = weights / weights.sum()
    for name, rows, weight, q in zip(["0", "1"], counts, weights, shares, strict=True):
        yield {"class": name, "rows": rows, "weight": weight, "share": q, "share²": q**2}
    yield {"class": "1 − sum", "share²": g.weighted_gini(g.y, g.weight)}


GINI, TOTAL = "1 - q**2 - (1 - q) ** 2", "(buyers + np.sum(y == 0))"

weighted_gini = Exercise(
    "weighted_gini",
    call="weighted_gini(y, weight)",
    worked=weights_by_class,
    public=[
        case("one buyer in four", y=ints("1000"), weight=7),
        case("no buyers", y=ints("0000"), weight=7),
        case("only buyers", y=ints("111"), weight=5),
        case("a weight of 1", y=ints("10100"), weight=1),
        case("two buyers in five", y=ints("01001"), weight=4),
        case("a weight that is not whole", y=ints("0111101"), weight=2.5),
        case("a weight of 0", y=ints("10100"), weight=0),
        case("a weight below 1", y=ints("10"), weight=0.25),
        case("one light buyer", y=ints("1"), weight=0.5),
        case("a weight with many decimals", y=ints("0110100"), weight=1.12345),
        case(large("150 rows"), y=Code("np.arange(150) // 149"), weight=120),
    ],
    hidden=random_weights,
    mistakes=[
        Mistake(
            "weight ignored",
            "Each buyer counts `weight` times, in the share and in the total.",
            {"weight * np.sum": "np.sum"},
        ),
        Mistake(
            "weight on the wrong class",
            "The weight belongs to the rows where `y` is 1.",
            {"weight * np.sum": "np.sum", "+ np.sum(": "+ weight * np.sum("},
        ),
        *Mistake.forms(
            "share of the rows",
            "Your total is the number of rows. It has to be the buyers' weight plus the number of "
            "non-buyers.",
            {TOTAL: "len(y)"},
            {GINI: "1 - (buyers / len(y)) ** 2 - np.mean(y == 0) ** 2"},
        ),
        Mistake(
            "buyers counted twice in the total",
            "The total is the buyers' weight plus the number of non-buyers, not of all rows.",
            {"np.sum(y == 0)": "len(y)"},
        ),
        *Mistake.forms(
            "weight applied after the shares",
            "Apply the weight to the count of buyers, before you take any share.",
            {GINI: "weight * 2 * y.mean() * (1 - y.mean())"},
            {GINI: "1 - weight * y.mean() ** 2 - (1 - y.mean()) ** 2"},
        ),
        Mistake(
            "weight rounded down",
            "The weight need not be whole. Does `int` or an array of integers drop its fraction?",
            {"weight * np.sum": "int(weight) * np.sum"},
        ),
        *Mistake.forms(
            "one class left out",
            "The Gini index has a term for each class. For an even mix it is 0.5.",
            *({GINI: other} for other in ("q * (1 - q)", "1 - q**2", "1 - (1 - q) ** 2")),
        ),
        Mistake(
            "not subtracted from 1",
            "Subtract the sum of the squared shares from 1.",
            {GINI: "q**2 + (1 - q) ** 2"},
        ),
        Mistake(
            "index out of range",
            "With two classes the index lies between 0 and 0.5, and yours does not. Do the two "
            "shares add up to 1? Subtract the square of each from 1, and do no more.",
            {GINI: "1 - q**2 + (1 - q) ** 2"},
        ),
        Mistake("share returned", "That is `q`. Put it into the Gini formula.", {GINI: "q"}),
        Mistake("~ on 0s and 1s", NOT_ON_INTEGERS, {"np.sum(y == 0)": "np.sum(~y)"}),
        Mistake(
            "a class with no rows",
            "It is right for a mixed node, but not for a pure one. A class with no rows has the "
            "share 0.",
            {"np.sum(y == 0)": "np.unique(y, return_counts=True)[1][0]"},
        ),
        Mistake(
            "weight in the wrong place",
            "It is right for a weight of 1, but not for this one. Multiply only the count of "
            "buyers by `weight`, once, and use that both in their share and in the total.",
            {"weight * np.sum": "weight**2 * np.sum"},
        ),
        Mistake(
            "always 0",
            "The result is always 0. Is `q` always 0 or 1? If not, is each whole share squared?",
            {GINI: "0"},
        ),
        Mistake(
            "weight on the rarer class",
            "The weight belongs to the 1s, even if they are the larger class.",
            {"    buyers =": "    y = 1 - y if y.mean() > 0.5 else y\n    buyers ="},
        ),
        Mistake(
            "index times the total weight",
            "Do not multiply the index by the node's total weight.",
            {GINI: f"{TOTAL} * ({GINI})"},
        ),
    ],
    symptoms={
        "not subtracted from 1": "about == 'a weight of 1' and same(got, 1 - expected)",
        "share of the rows": "about == 'only buyers' and same(got, 1 - weight**2)",
        "weight rounded down": rule(
            "a weight that is not whole",
            passes=["one buyer in four", "two buyers in five"],
            alike=True,
        ),
        "a class with no rows": rule(
            ["no buyers", "only buyers"], passes=["one buyer in four", "two buyers in five"]
        ),
        "weight in the wrong place": (
            "about == 'two buyers in five' and 'a weight of 1' in passed and not unused"
        ),
        "index out of range": "not -0.01 < got < 0.51",
    },
    hints=(
        "It is the usual Gini index, with sums of weights in place of counts.",
        "Count the buyers and the non-buyers. Only the first count is multiplied by the weight.",
        "`q` is the buyers' weight divided by the weight of both classes together.",
    ),
)


def random_bins(rng: Rng) -> Iterator[Case]:
    for _ in range(6):
        y, p = customers(rng)
        low, high = np.sort(rng.choice(np.unique(p), 2, replace=False))
        yield case("more customers", y=y, p=p, low=low, high=high)


def binned(about: str, y: str, p: list[float], low: float, high: float) -> Case:
    return case(about, y=ints(y), p=np.array(p), low=low, high=high)


def members_of_bin(g: Any) -> Rows:
    for p, y in zip(g.p, g.y, strict=True):
        yield {"in the bin": "yes" if g.low <= p < g.high else "no", "p": p, "y": y}
    predicted, observed = g.calibration_point(g.y, g.p, g.low, g.high)
    yield {"in the bin": "mean of those in it", "p": predicted, "y": observed}


INSIDE = "(low <= p) & (p < high)"

calibration_point = Exercise(
    "calibration_point",
    call="calibration_point(y, p, low, high)",
    worked=members_of_bin,
    public=[
        binned("two customers in the bin", "011", [0.1, 0.3, 0.8], 0, 0.5),
        binned("a p that equals low", "1010", [0.2, 0.35, 0.7, 0.1], 0.2, 0.4),
        binned("a p that equals high", "0110", [0.45, 0.6, 0.5, 0.1], 0.4, 0.6),
        binned("the lesson's five customers", "11000", [0.9, 0.6, 0.6, 0.2, 0.2], 0.5, 1),
        binned("a bin with no upper end", "100001", [1, 0, 0.85, 0.2, 0.7, 0.95], 0.8, np.inf),
        binned("a value of 0 for p, and no buyers", "001", [0, 0.3, 0.8], 0, 0.5),
        binned("a p of 1, and a high of 1", "0110", [0.6, 1, 0.9, 0.1], 0.5, 1),
        binned("values with many decimals", "101", [0.1999999999, 0.3, 0.3999999999], 0.2, 0.4),
        case(
            large("150 customers"),
            y=Code("np.arange(150) // 113"),
            p=Code("np.arange(150) / 151"),
            low=0.1,
            high=0.9,
        ),
    ],
    hidden=random_bins,
    mistakes=[
        Mistake(
            "predicted and observed swapped",
            "The mean of `p` comes first, and the share of buyers second. scikit-learn's "
            "`calibration_curve` has the other order.",
            {"p[inside].mean(), y[inside].mean()": "y[inside].mean(), p[inside].mean()"},
        ),
        *Mistake.forms(
            "wrong end included",
            "A `p` that equals `low` is in the bin. One that equals `high` is not.",
            {"low <= p": "low < p"},
            {"p < high": "p <= high"},
            {INSIDE: "(low < p) & (p <= high)"},
        ),
        *Mistake.forms(
            "one end not tested",
            "A customer is in the bin only if both conditions hold, for `low` and for `high`.",
            {INSIDE: "low <= p"},
            {INSIDE: "p < high"},
            {INSIDE: "(low <= p) | (p < high)"},
        ),
        Mistake(
            "chained comparison of arrays",
            "On arrays, `and` and `a <= p < b` do not work. Put each comparison in brackets, and "
            "join them with `&`.",
            {INSIDE: "low <= p < high"},
            says="truth value",
        ),
        Mistake(
            "no brackets around the comparisons",
            "`&` is worked out before `<`, so each comparison needs its own brackets.",
            {INSIDE: "low <= p & p < high"},
            says="bitwise_and",
        ),
        Mistake(
            "middle of the bin",
            "Use the mean of the customers' own `p`, not the middle of their bin.",
            {"p[inside].mean()": "(low + high) / 2"},
        ),
        *Mistake.forms(
            "divided by all customers",
            "Both means are over the customers in the bin only.",
            {".mean()": ".sum() / len(y)"},
            {"y[inside].mean()": "y[inside].sum() / len(y)"},
            {"y[inside].mean()": "y.mean()"},
            {"p[inside].mean()": "p.mean()"},
        ),
        *Mistake.forms(
            "sum for the mean",
            "Divide by the number of customers in the bin.",
            {"y[inside].mean()": "y[inside].sum()"},
            {".mean()": ".sum()"},
        ),
        *Mistake.forms(
            "wrong share of buyers",
            "The mean of `p` is right. The second result is the number of buyers in the bin, from "
            "`y`, divided by the number of customers in the bin.",
            {"y[inside].mean()": "y[inside].sum() / y.sum()"},
            {"y[inside].mean()": "(y == (p >= 0.5))[inside].mean()"},
        ),
        Mistake(
            "wrong mean of p",
            "The first result is the plain mean of `p` over all the customers in the bin.",
            {"p[inside].mean()": "np.median(p[inside])"},
        ),
    ],
    symptoms={
        "predicted and observed swapped": (
            "about == 'two customers in the bin' and same(got, expected[::-1])"
        ),
        "middle of the bin": "about == 'two customers in the bin' and got[0] == 0.25",
        "wrong end included": rule(
            ["a p that equals low", "a p that equals high", "a p of 1, and a high of 1"],
            passes=["two customers in the bin", "the lesson's five customers"],
            alike=True,
        ),
        "wrong share of buyers": (
            "high > 1 and same(got[0], expected[0]) and abs(got[1] - expected[1]) > 0.01"
        ),
        "wrong mean of p": (
            "high > 1 and same(got[1], expected[1]) and abs(got[0] - expected[0]) > 0.007"
        ),
    },
    hints=(
        "First find the customers who are in the bin.",
        "Compare `p` with each end of the bin, and join the two arrays of True and False.",
        "Use the result to pick from `p` and from `y`. The mean of 0s and 1s is the share of 1s.",
    ),
)


def random_nodes(rng: Rng) -> Iterator[Case]:
    for rows in 1, 3, 8, 22, 150, 4000:
        prior, m = rng.randint(1, 60) / 100, rng.randint(1, 100) / 2
        yield case("another node", buyers=rng.randint(rows + 1), rows=rows, prior=prior, m=m)


def extra_customers(g: Any) -> Rows:
    for name, buyers, rows in [
        ("real", g.buyers, g.rows),
        ("extra", g.m * g.prior, g.m),
        ("together", g.buyers + g.m * g.prior, g.rows + g.m),
    ]:
        share = buyers / rows if rows else None
        yield {"customers": name, "buyers": buyers, "rows": rows, "share": share}


SMOOTHED = "(buyers + m * prior) / (rows + m)"

smooth = Exercise(
    "smooth",
    call="smooth(buyers, rows, prior, m)",
    worked=extra_customers,
    public=[
        case("the lesson's small leaf", buyers=4, rows=5, prior=0.3, m=20),
        case("a leaf with no buyers", buyers=0, rows=6, prior=0.25, m=8),
        case("a value of 0 for m", buyers=3, rows=4, prior=0.1, m=0),
        case("extra buyers that are not a whole number", buyers=2, rows=10, prior=0.15, m=2.5),
        case("the lesson's large leaf", buyers=400, rows=500, prior=0.3, m=20),
        case("a prior of 0", buyers=3, rows=4, prior=0.0, m=2),
        case("only buyers", buyers=4, rows=4, prior=0.25, m=3),
        case("a prior of 1", buyers=1, rows=4, prior=1.0, m=2),
        case("a very small share", buyers=1, rows=4000, prior=0.001, m=200),
    ],
    hidden=random_nodes,
    mistakes=[
        *Mistake.forms(
            "wrong number of customers",
            "Divide by all the customers: the `rows` real ones and the `m` extra ones, buyers or "
            "not.",
            *({"(rows + m)": other} for other in ("rows", "(rows + m * prior)")),
        ),
        *Mistake.forms(
            "wrong number of extra buyers",
            "The top of the fraction is all the buyers: the real ones, plus the number of extra "
            "customers times their rate.",
            {"m * prior": "prior"},
            {"m * prior": "m"},
            {"m * prior": "0"},
            {"m * prior": "rows * prior"},
        ),
        *Mistake.forms(
            "Laplace smoothing",
            "That pulls the share towards 0.5. Here the extra customers buy at the rate `prior`.",
            {SMOOTHED: "(buyers + 1) / (rows + 2)"},
            {SMOOTHED: "(buyers + m) / (rows + 2 * m)"},
            {"m * prior": "m / 2"},
        ),
        *Mistake.forms(
            "count and share confused",
            "`buyers` is a count already. Do not multiply or divide it by `rows` before you add.",
            {"(buyers +": "(buyers * rows +"},
            {"(buyers +": "(buyers / rows +"},
        ),
        *Mistake.forms(
            "brackets missing",
            "Put brackets around the whole top of the fraction, and around the whole bottom.",
            {SMOOTHED: "buyers + m * prior / (rows + m)"},
            {SMOOTHED: "(buyers + m * prior) / rows + m"},
            {SMOOTHED: "buyers + m * prior / rows + m"},
        ),
        *Mistake.forms(
            "wrong weights in the average",
            "The node's own share counts `rows` times, and the prior counts `m` times.",
            {SMOOTHED: "(m * buyers / rows + rows * prior) / (rows + m)"},
            {SMOOTHED: "(buyers / rows + prior) / 2"},
        ),
        *Mistake.forms(
            "extra buyers rounded",
            "The extra customers and buyers are imagined, so their numbers need not be whole.",
            *({"m * prior": f"{whole}(m * prior)"} for whole in ("round", "int")),
        ),
        Mistake(
            "not between share and prior",
            "The result has to lie between the node's own share and `prior`, and yours does not. "
            "Divide all the buyers, real and extra, by all the customers, real and extra.",
            {SMOOTHED: "buyers / rows + m * prior"},
        ),
    ],
    symptoms={
        "Laplace smoothing": (
            "'prior' in unused and about == 'a leaf with no buyers' and any(same(got, share) for "
            "share in (1 / 8, 8 / 22, 4 / 14))"
        ),
        "wrong number of extra buyers": (
            "rows == 5 and round(got * 25 - 4, 5) in (0, 0.3, 1, 1.5, 14, 20, 20.3)"
        ),
        "wrong number of customers": (
            "rows == 5 and round(10 / got, 5) in (5, 6, 7, 11, 29, 45, 100)"
        ),
        "not between share and prior": (
            "rows == 5 and not unused and not prior <= got <= buyers / rows"
        ),
    },
    hints=(
        "In (4 + 6) / (5 + 20), which arguments give each number?",
        "Of 20 extra customers who buy at the rate 0.3, 6 are buyers.",
        "Divide all the buyers, real and extra, by all the customers, real and extra.",
    ),
)
