"""Lesson 10: cases, known mistakes and hints."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from autograder.authoring import Code, Exercise, Mistake, Rng, case, large, made, rule
from autograder.authoring.worked import Rows
from treecourse.checking.records import Case


def scored(about: str, y: Any, scores: Any) -> Case:
    return case(about, y=np.array(y), scores=np.array(scores, dtype=float))


def random_scores(rng: Rng) -> Iterator[Case]:
    for kind in int, float, int:
        yield scored("more rows", rng.randint(2, size=9).astype(kind), rng.normal(0, 2, 9).round(2))


def each_rows_terms(g: Any) -> Rows:
    for y, score, loss, slope, h in zip(g.y, g.scores, *g.loss_terms(g.y, g.scores), strict=True):
        yield {"y": y, "score": score, "p": g.sigmoid(score), "loss": loss, "g": slope, "h": h}


LOSS, HESSIAN = "np.logaddexp(0, scores) - y * scores", "p * (1 - p)"
loss_terms = Exercise(
    "loss_terms",
    call="loss_terms(y, scores)",
    public=[
        scored("a yes at a score of 0", [1], [0]),
        scored("a no at a negative score", [0], [-2]),
        scored("a yes at a negative score", [1], [-2]),
        scored("both labels", [1, 0], [0.5, 3]),
        scored("confident scores", [0, 1, 1], [5, -4, 6]),
        scored("scores that are almost certain, and right", [1, 0, 1], [11, -11, 9]),
        scored("scores that are almost certain, and wrong", [1, 0], [-17, 17]),
    ],
    hidden=random_scores,
    worked=each_rows_terms,
    mistakes=[
        Mistake(
            "residual for gradient",
            "The gradient is the probability minus the label. Yours has the opposite sign.",
            {"p - y": "y - p"},
        ),
        *Mistake.forms(
            "score for probability",
            "`p` is a probability, so convert the raw scores with `sigmoid` before you use it.",
            {"sigmoid(scores)": "scores"},
            {"sigmoid(scores)": "scores", LOSS: "-y * np.log(p) - (1 - y) * np.log(1 - p)"},
            {"p - y": "scores - y"},
            {HESSIAN: "scores * (1 - scores)"},
        ),
        Mistake(
            "probability for score",
            "The loss formula with the exponential takes the raw score, not the probability.",
            {LOSS: "np.logaddexp(0, p) - y * p"},
        ),
        Mistake(
            "sigmoid reversed",
            "A higher score means a higher probability. Check the sign, or use `sigmoid`.",
            {"sigmoid(scores)": "1 / (1 + np.exp(scores))"},
        ),
        *Mistake.forms(
            "one loss for all rows",
            "It gives one number for the loss. Return an array with each row's own loss.",
            *({LOSS: f"np.{total}({LOSS})"} for total in ("mean", "sum")),
        ),
        *Mistake.forms(
            "terms added up",
            "It gives one number for `g`. Return arrays with each row's own `g` and `h`.",
            {f"p - y, {HESSIAN}": f"np.sum(p - y), np.sum({HESSIAN})"},
            {f"p - y, {HESSIAN}": f"np.mean(p - y), np.mean({HESSIAN})"},
        ),
        *Mistake.forms(
            "divided by the number of rows",
            "Each row has its own terms, so do not divide them by the number of rows.",
            {"p - y": "(p - y) / len(y)"},
            {"p - y": "(p - y) / len(y)", HESSIAN: f"{HESSIAN} / len(y)"},
        ),
        *Mistake.forms(
            "another logarithm",
            "The log loss uses the natural logarithm, `np.log`, unlike the entropy of lesson 1.",
            *({LOSS: f"({LOSS}) / np.log({base})"} for base in (2, 10)),
        ),
        Mistake(
            "negative loss",
            "A loss is never negative, but yours is. Compare it with the formula, term by term.",
            {LOSS: f"-({LOSS})"},
        ),
        *Mistake.forms(
            "loss wrong for one label",
            "The loss is right for one label only. It is minus the logarithm of the probability of "
            "the row's own label: of a yes if y is 1, and of a no if y is 0.",
            {LOSS: "-y * np.log(p)"},
            {LOSS: "-np.log(p)"},
            {" - y * scores": ""},
        ),
        *Mistake.forms(
            "sign inside the loss",
            "One part of the loss has the wrong sign. Compare it with the formula, term by term.",
            {"- y * scores": "+ y * scores"},
            {"(0, scores)": "(0, -scores)"},
            {LOSS: "-y * np.log(p) + (1 - y) * np.log(1 - p)"},
        ),
        *Mistake.forms(
            "formula for labels -1 and 1",
            "That formula is for the labels -1 and 1. Here they are 0 and 1.",
            {LOSS: "np.logaddexp(0, -y * scores)"},
            {"p - y": "-y * sigmoid(-y * scores)"},
            {LOSS: "np.logaddexp(0, -y * scores)", "p - y": "-y * sigmoid(-y * scores)"},
        ),
        *Mistake.forms(
            "derivative with respect to p",
            "Take the derivatives with respect to the raw score, not the probability.",
            {"p - y": f"(p - y) / ({HESSIAN})"},
            {f"p - y, {HESSIAN}": f"(p - y) / ({HESSIAN}), y / p**2 + (1 - y) / (1 - p) ** 2"},
        ),
        *Mistake.forms(
            "terms of the squared error",
            "Those derivatives belong to the squared error. The log loss has its own.",
            {HESSIAN: "np.ones(len(y))"},
            {"p - y": f"(p - y) * {HESSIAN}"},
        ),
        *Mistake.forms(
            "label in the Hessian",
            "The Hessian is the product of two probabilities, of a yes and of a no. Does yours use "
            "the label, or lack its brackets?",
            {HESSIAN: "p * (1 - y)"},
            {HESSIAN: "y * (1 - y)"},
        ),
        *Mistake.forms(
            "Hessian out of range",
            "The Hessian is the probability of a yes times that of a no, so it lies between 0 and "
            "0.25. Yours does not.",
            *({HESSIAN: other} for other in ("p * (p - 1)", "p")),
        ),
        Mistake(
            "loss left out",
            "Return three arrays. The loss comes before the gradient and the Hessian.",
            {"return loss, ": "return "},
        ),
        Mistake(
            "extreme scores limited",
            "It is right for ordinary scores, but not for extreme ones. Does it clip or round a "
            "number, or add a small constant? The loss has no upper limit.",
            {"(0, scores)": "(0, scores).clip(max=16)"},
        ),
    ],
    symptoms={
        "one loss for all rows": (
            "isinstance(got[0], float) and len(got) == 3 and isinstance(got[1], list)"
        ),
        "loss left out": (
            "len(got) == 2 and same(np.abs(got).tolist(), np.abs(expected[1:]).tolist())"
        ),
        "residual for gradient": "len(y) > 1 and same([-g for g in got[1]], expected[1])",
        "score for probability": (
            "not code & {'sigmoid', 'exp', 'expit', 'tanh', 'logaddexp', 'e'} and 'log' in code"
        ),
        "Hessian out of range": (
            "same(got[1], expected[1]) and not all(0 <= h <= 0.25 for h in got[2])"
        ),
        "negative loss": (
            "len(y) == 1 and got[0][0] < 0 and (same(got[1], expected[1]) or 'sigmoid' in code)"
        ),
        "terms added up": "len(y) > 1 and isinstance(got[1], float) and isinstance(got[0], list)",
        "divided by the number of rows": (
            "len(y) > 1 and same([g * len(y) for g in got[1]], expected[1])"
        ),
        "loss wrong for one label": (
            "scores.tolist() == [-2] and abs(got[0][0] - expected[0][0]) > 0.01 and same(got[1:], "
            "expected[1:]) and passed & {'a no at a negative score', 'a yes at a negative score'}"
        ),
        "extreme scores limited": "max(scores) > 10 and 'confident scores' in passed and not error",
    },
    hints=(
        "Each of the three results is one formula from the text above.",
        "NumPy computes a formula for all the rows at once, so you need no loop.",
        "Get `p` from `sigmoid`, and make `g` and `h` from it. The loss needs `np.log` and "
        "`np.exp` of the raw scores.",
    ),
)


def random_leaves(rng: Rng) -> Iterator[Case]:
    for l2 in 0.1, 2.0, 10.0, 0.0:
        G, H = round(rng.normal(0, 20), 2), round(rng.uniform(1, 30), 2)
        yield case("another leaf", G=G, H=H, l2=l2)


def leaf_parts(g: Any) -> Rows:
    yield {"−G": -g.G, "H + λ": g.H + g.l2, "leaf value": g.leaf_value(g.G, g.H, g.l2)}


VALUE = "-G / (H + l2)"
leaf_value = Exercise(
    "leaf_value",
    call="leaf_value(G, H, l2)",
    public=[
        case("the lesson's leaf", G=-1.0, H=1.0, l2=1.0),
        case("no penalty", G=-3.0, H=2.0, l2=0.0),
        case("a positive G", G=2.0, H=0.5, l2=3.0),
        case("a small H", G=-0.9, H=0.09, l2=0.5),
        case("a large leaf", G=40.0, H=25.0, l2=2.0),
        case("a value of 0 for H", G=-2.0, H=0.0, l2=4.0),
        case("a value of 0 for G", G=0.0, H=2.0, l2=1.0),
        case("a very large result", G=-3.0, H=0.007, l2=0.0),
        case("sums with many decimals", G=0.0009, H=0.00007, l2=0.0),
    ],
    hidden=random_leaves,
    worked=leaf_parts,
    mistakes=[
        Mistake(
            "minus sign left out",
            "Your value has the wrong sign. A leaf moves the score against the gradient.",
            {"-G": "G"},
        ),
        *Mistake.forms(
            "penalty left out",
            "Add the argument `l2` to the denominator.",
            {"(H + l2)": "H"},
            {"+ l2": "+ 1"},
        ),
        Mistake(
            "brackets left out",
            "Division comes before addition, so the denominator needs brackets.",
            {"(H + l2)": "H + l2"},
        ),
        *Mistake.forms(
            "penalty in another form",
            "It is right with no penalty, but not with this one. The whole denominator is H + λ, "
            "and λ appears nowhere else.",
            *({"+ l2": other} for other in ("+ 2 * l2", "+ l2 / 2", "+ l2**2", "- l2")),
        ),
        *Mistake.forms(
            "loss for value",
            "With G squared, this measures the change in the loss. The leaf's value has plain G.",
            *({"-G": top} for top in ("G**2", "-(G**2)", "G**2 / 2", "-(G**2) / 2")),
        ),
        *Mistake.forms(
            "step scaled",
            "Return the whole step. The half cancels in the derivative, and the learning rate is "
            "applied later.",
            *({"-G": f"-{factor} * G"} for factor in (0.5, 0.3, 0.1)),
        ),
        Mistake("G and H swapped", "G is above the line, and H below.", {VALUE: "-H / (G + l2)"}),
        *Mistake.forms(
            "value limited",
            "It is right for ordinary leaves, but too near 0 when H + λ is very small. Does it "
            "limit a number, add a constant, or take a small number as 0?",
            {VALUE: f"np.clip({VALUE}, -10, 10)"},
            {"(H + l2)": "max(H + l2, 0.001)"},
        ),
        Mistake(
            "sums added again",
            "`G` and `H` are sums already.",
            {"-G": "-sum(G)"},
            says="iterable",
        ),
    ],
    symptoms={
        "minus sign left out": "about == 'no penalty' and same(got, -expected)",
        "penalty left out": "'l2' in unused and l2 not in code",
        "penalty in another form": (
            "about == 'a small H' and passed >= {'no penalty', 'a very large result'}"
        ),
        "value limited": (
            "H < 0.01 and abs(got) < abs(expected) and passed >= {'no penalty', 'a positive G', "
            "'a value of 0 for H'}"
        ),
    },
    hints=(
        "Where is the derivative of the parabola zero?",
        "`G` and `H` are already sums, so you need one line of arithmetic.",
        "Write the formula in the box, with `l2` for λ and brackets around the denominator.",
    ),
)

SUMS = "G_left", "H_left", "G_right", "H_right"


def split(about: str, *sums: Any, l2: float) -> Case:
    return case(about, "", None, **dict(zip(SUMS, sums, strict=True)), l2=l2)


def random_splits(rng: Rng) -> Iterator[Case]:
    for l2 in 0.1, 2.0, 10.0:
        G, H = rng.normal(0, 3, (2, 4)).round(2), rng.uniform(0.5, 9, (2, 4)).round(2)
        yield split("more splits", G[0], H[0], G[1], H[1], l2=l2)


def gain_parts(g: Any) -> Rows:
    for GL, HL, GR, HR in np.column_stack([getattr(g, name) for name in SUMS]):
        for leaf, G, H in ("left", GL, HL), ("right", GR, HR), ("parent", GL + GR, HL + HR):
            yield {"leaf": leaf, "G": G, "H + λ": H + g.l2, "loss falls by": G**2 / (H + g.l2) / 2}
        yield {"leaf": "left + right − parent", "loss falls by": g.split_gain(GL, HL, GR, HR, g.l2)}


GAIN, PARENT_H = "(left + right - parent) / 2", "(H_left + H_right + l2)"
split_gain = Exercise(
    "split_gain",
    call="split_gain(G_left, H_left, G_right, H_right, l2)",
    public=[
        split("the lesson's split", 2.0, 1.0, -1.0, 0.5, l2=1.0),
        split("no penalty", 30.0, 2.0, -10.0, 4.0, l2=0.0),
        split("another penalty", -4.0, 2.0, 1.5, 3.0, l2=3.0),
        split("a small penalty", 1.0, 0.25, 5.0, 6.0, l2=0.5),
        split("a negative gain", 6.0, 1.0, 6.0, 1.0, l2=2.0),
        split("two splits at once", *np.array([[1, 2], [0.5, 1], [0, -1], [1, 0.5]]), l2=1.0),
        split("a value of 0 for one sum", 0.0, 1.0, 3.0, 2.0, l2=2.0),
        split("a value of 0 for one H", 1.0, 0.0, -3.0, 2.0, l2=2.0),
        split("sums with many decimals", 0.0004, 0.0005, -0.0002, 0.0003, l2=0.0),
    ],
    hidden=random_splits,
    worked=gain_parts,
    mistakes=[
        Mistake(
            "half left out",
            "The gain has a factor of one half, although many programs leave it out.",
            {GAIN: "left + right - parent"},
        ),
        *Mistake.forms(
            "half on one part",
            "The half applies to all three terms, but yours is missing from some.",
            {GAIN: "left / 2 + right - parent"},
            {GAIN: "left + right - parent / 2"},
            {GAIN: "(left + right) / 2 - parent"},
        ),
        *Mistake.forms(
            "parent left out",
            "The gain is what the split adds, so subtract the term for the single leaf.",
            {" - parent": ""},
            {GAIN: "left + right"},
            {" - parent": " + parent"},
        ),
        *Mistake.forms(
            "gain reversed",
            "A good split has a positive gain: the two sides minus the parent.",
            {GAIN: "(parent - left - right) / 2"},
            {GAIN: "parent - left - right"},
        ),
        *Mistake.forms(
            "penalty left out",
            "Add the argument `l2` to all three denominators.",
            {" + l2": ""},
            {" + l2": " + 1"},
            {PARENT_H: "(H_left + H_right)"},
        ),
        Mistake(
            "penalty twice in the parent",
            "The parent is one leaf, so its denominator has λ once.",
            {PARENT_H: "(H_left + H_right + 2 * l2)"},
        ),
        *Mistake.forms(
            "penalty in another form",
            "It is right with no penalty, but not with this one. Does each of the three "
            "denominators have λ once, inside its brackets? λ appears nowhere else.",
            {GAIN: f"{GAIN} - l2"},
            {"+ l2": "+ 2 * l2"},
        ),
        *Mistake.forms(
            "wrong sums for the parent",
            "The parent's G and H are the sums of both sides'. Add first, and then square G.",
            {"(G_left + G_right) ** 2": "(G_left**2 + G_right**2)"},
            {"(G_left + G_right) ** 2": "(G_left + G_right**2)"},
            {"G_left + G_right": "G_left - G_right"},
        ),
        *Mistake.forms(
            "G not squared",
            "Each term has the square of G above the line. In Python, a square is `** 2`.",
            {"**2": "", " ** 2": ""},
            {"**2": " * 2", " ** 2": " * 2"},
        ),
        Mistake(
            "`^` for a square",
            "In Python, a square is `** 2`. `^` means something else.",
            {"G_left**2": "(G_left ^ 2)"},
            says="for ^",
        ),
        *Mistake.forms(
            "brackets left out",
            "Division comes before addition, so each whole denominator needs brackets.",
            {"/ (H": "/ H", "+ l2)": "+ l2"},
            {" + l2)": ") + l2"},
        ),
        Mistake(
            "sides weighted",
            "G and H are sums, so a larger side already counts for more. Do not weight the sides.",
            {"(left + right -": "((H_left * left + H_right * right) / (H_left + H_right) -"},
        ),
        *Mistake.forms(
            "negative gain hidden",
            "With a penalty, a split can be worse than no split. Return its negative gain.",
            *({GAIN: form.format(GAIN)} for form in ("np.maximum({}, 0)", "max({}, 0)", "abs({})")),
            {GAIN: f"np.where({GAIN} < 0, -np.inf, {GAIN})"},
        ),
        *Mistake.forms(
            "one gain for all splits",
            "With arrays, return one gain for each entry. Plain arithmetic does that, but `sum`, "
            "`max`, `float` and the functions of `math` do not.",
            {
                "    left =": "    G_left, H_left, G_right, H_right = map(np.sum, "
                "(G_left, H_left, G_right, H_right))\n    left ="
            },
            {GAIN: f"np.max({GAIN})"},
            {GAIN: f"np.sum({GAIN})"},
        ),
    ],
    symptoms={
        "penalty left out": "'l2' in unused and l2 not in code",
        "half left out": "about == 'no penalty' and same(got, 2 * expected)",
        "gain reversed": (
            "about == 'no penalty' and (same(got, -expected) or same(got, -2 * expected))"
        ),
        "negative gain hidden": (
            "about == 'a negative gain' and not -np.inf < got < 0 and 'another penalty' in passed"
        ),
        "one gain for all splits": (
            "about == 'two splits at once' and ('scalar' in error or isinstance(got, float))"
        ),
        "penalty in another form": (
            "about == 'another penalty' and 'no penalty' in passed and abs(got - expected) > 0.01"
        ),
    },
    hints=(
        "The formula has three terms of the same form: left, right and parent.",
        "The parent's G and H are those of the two sides added together. Plain arithmetic works "
        "on numbers and on arrays alike.",
        "Give each term its own line: G squared, divided by H plus `l2`. Add the two sides, "
        "subtract the parent, and halve the result.",
    ),
)


def summed(about: str, bins: Any, g: Any, h: Any, parent: Any) -> Case:
    given = {"bins": np.array(bins), "g": np.array(g, float), "h": np.array(h, float)}
    return case(about, "", None, **given, n_bins=len(parent[0]), parent=np.array(parent, float))


def random_children(rng: Rng) -> Iterator[Case]:
    for n_bins in 5, 16, 7, 3:
        g, h = rng.uniform(-1, 1, 12).round(3), rng.uniform(0.05, 0.25, 12).round(3)
        parent = np.round([rng.normal(0, 3, n_bins), rng.uniform(3, 9, n_bins)], 2)
        yield summed("more rows and bins", rng.randint(n_bins, size=12), g, h, parent)


def each_bin(g: Any) -> Rows:
    child, sibling = g.histograms(g.bins, g.g, g.h, g.n_bins, g.parent)
    for b in range(g.n_bins):
        row = {"bin": b, "its g": g.g[g.bins == b], "its h": g.h[g.bins == b]}
        yield row | {"child": child[:, b], "parent": g.parent[:, b], "sibling": sibling[:, b]}


BOTH, CHILD = "child, parent - child", "child = np.array([G, H])"
histograms = Exercise(
    "histograms",
    call="histograms(bins, g, h, n_bins, parent)",
    public=[
        summed("one row in each bin", [0, 1], [0.5, -0.25], [0.25, 0.125], [[2, 1], [1, 3]]),
        summed("the lesson's table", [0, 2, 0], [1, 2, 4], [1, 1, 1], [[6, -3, 2], [3, 2, 1]]),
        summed("an empty last bin", [1, 0], [0.5, 0], [0.25, 0.125], [[1, 2, 3], [1, 1, 2]]),
        summed("three rows in one bin", [1, 1, 1], [1, -2, 4], [0.1, 0.2, 0.4], [[1, 5], [2, 1]]),
        case(
            "1,000 rows and 100 bins",
            steps=90,
            bins=Code("np.arange(1000) % 100"),
            g=Code("np.full(1000, 1 / 3)"),
            h=Code("np.full(1000, 0.25)"),
            n_bins=100,
            parent=Code("np.full((2, 100), 9.0)"),
        ),
    ],
    hidden=random_children,
    worked=each_bin,
    edges=["loop over the rows or bins"],
    mistakes=[
        Mistake(
            "rows counted",
            "Without `weights`, `np.bincount` counts the rows. Add up their `g` and their `h`.",
            {"weights=g, ": "", "weights=h, ": ""},
        ),
        *Mistake.forms(
            "h not added up",
            "The second line of a histogram holds the sums of `h`, not of `g` or of the rows.",
            {"weights=h, ": ""},
            {"weights=h": "weights=g"},
        ),
        Mistake(
            "empty bins left out",
            "A histogram needs `n_bins` sums, even if some bins are empty. See `minlength`.",
            {", minlength=n_bins": ""},
            says="broadcast",
        ),
        Mistake(
            "arguments of bincount swapped",
            "`np.bincount` takes the bin numbers first, and the values to add up as `weights`.",
            {"bins, weights=g": "g, weights=bins"},
            says="Cannot cast",
        ),
        Mistake(
            "bins chosen again",
            "`np.histogram` chooses bins of its own. `bins` already holds the bin numbers, so use "
            "`np.bincount`.",
            {
                "bincount(bins, weights=": "histogram(bins, weights=",
                "minlength=n_bins)": "bins=n_bins)[0]",
            },
        ),
        Mistake(
            "one row for each bin",
            "Each bin holds only its last row. `=` in a loop does that, and so does `sums[bins] += "
            "g`. `np.bincount` adds up all the rows.",
            {CHILD: "child = np.zeros((2, n_bins))\n    child[:, bins] += [g, h]"},
        ),
        Mistake(
            "sums in an integer array",
            "An array of integers drops the fractions of `g` and `h`. Use floats.",
            {CHILD: "child = np.array([G, H], dtype=int)"},
        ),
        Mistake(
            "G and H swapped", "The sums of `g` come first.", {"array([G, H])": "array([H, G])"}
        ),
        Mistake(
            "not two lines of bins",
            "A histogram has two lines, for `g` and for `h`, and one column for each bin.",
            {CHILD: "child = np.column_stack([G, H])"},
        ),
        *Mistake.forms(
            "sibling left out",
            "Return two whole histograms: the child's, and then its sibling's.",
            {BOTH: "child"},
            {BOTH: "parent - child"},
            {BOTH: "G, H, parent[0] - G, parent[1] - H"},
        ),
        *Mistake.forms(
            "wrong subtraction",
            "The child is right, but its sibling is not. In both lines and in every bin, it has "
            "the parent's sum minus the child's, even if that is negative.",
            {"parent - child": "child - parent"},
            {"parent - child": "parent + child"},
            {"parent - child": "parent"},
        ),
        Mistake(
            "parent changed",
            "It changes `parent`, which the caller still needs. `-` makes a new array.",
            {f"return {BOTH}": "parent -= child\n    return child, parent"},
        ),
        Mistake(
            "loop over the rows or bins",
            "The sums are right, but a Python loop over rows or bins would make training take "
            "minutes. `np.bincount` does them all at once.",
            {
                "G = np.bincount(bins, weights=g, minlength=n_bins)": "G = [g[bins == b].sum() "
                "for b in range(n_bins)]"
            },
        ),
    ],
    symptoms={
        "empty bins left out": (
            "about == 'an empty last bin' and 'one row in each bin' in passed and ('shape' in "
            "error or len(got[0][0]) < n_bins)"
        ),
        "sibling left out": "same(got, expected[0]) or same(got, expected[1])",
        "not two lines of bins": (
            "n_bins == 3 and ('(3,2)' in error or '(6,)' in error or np.shape(got[0]) == (3, 2))"
        ),
        "wrong subtraction": "same(got[0], expected[0]) and np.shape(got[1]) == parent.shape",
    },
    hints=(
        "The `np.bincount` example above makes one line of the child's histogram.",
        "One call gives the child's sums of `g`, and a second gives its sums of `h`.",
        "Give `np.array` one list that holds both results. One subtraction gives the sibling.",
    ),
)


def boosted(about: str, bins: Any, y: Any, start: float, n_trees: int, **changes: float) -> Case:
    rules = {"n_trees": n_trees, "learning_rate": 0.5, "max_depth": 1, "min_child_weight": 0.1}
    given = {"bins": np.array(bins), "y": np.array(y), "start": start}
    return case(about, "", None, **given, settings=made("Settings", **rules | changes))


def random_rounds(rng: Rng) -> Iterator[Case]:
    for rate in 0.3, 0.8, 1.0:
        bins, y = rng.randint(4, size=(14, 2)), rng.randint(2, size=14)
        rules = {"learning_rate": rate, "max_depth": 2}
        yield boosted("more rows and rounds", bins, y, round(rng.normal(0, 0.5), 2), 4, **rules)


def each_round(g: Any) -> Rows:
    scores = np.full(len(g.y), g.start)
    for number, tree in enumerate(g.boost(g.bins, g.y, g.start, g.settings), 1):
        (_, slopes, h), values = g.loss_terms(g.y, scores), g.tree_values(tree, g.bins)
        yield {"round": number, "scores": scores, "g": slopes, "h": h, "leaf values": values}
        scores = scores + g.settings.learning_rate * values


SIX = [[0], [2], [1], [0], [2], [1]]
STEP, START = "scores + settings.learning_rate * tree_values(tree, bins)", "np.full(len(y), start)"
boost = Exercise(
    "boost",
    call="leaf_values(boost(bins, y, start, settings), bins)",
    public=[
        boosted("one tree", [[0], [1]], [0.0, 1.0], 0.0, 1),
        boosted("another start", [[0], [1]], [0.0, 1.0], -1.0, 1),
        boosted("two trees", [[0], [1]], [0.0, 1.0], 0.0, 2),
        boosted("three trees", [[0], [2]], [1, 0], 0.5, 3, learning_rate=0.25),
        boosted("six rows", SIX, [0, 1, 0, 0, 1, 0], 0.0, 2, min_child_weight=0.5),
        boosted("trees that find no split", [[0], [0]], [0, 1], 0.0, 3),
        boosted("a start that fits already", [[0], [1]], [1, 1], 16.0, 3),
        boosted("steps that go too far", [[0], [0]], [0, 1], -4.0, 3, learning_rate=1, l2=0.05),
        boosted(large("12 trees"), [[0], [1]], [0, 1], 0.0, 12),
    ],
    hidden=random_rounds,
    worked=each_round,
    mistakes=[
        Mistake(
            "list for generator",
            "Use `yield` inside the loop, so that training can stop after any tree.",
            {"yield tree": "pass\n    return [tree]"},
            says="returns a list",
        ),
        Mistake(
            "return for yield",
            "`return` ends the function at the first tree. `yield` lets it continue.",
            {"yield tree": "return tree"},
            says="returns a TreeNode",
        ),
        Mistake(
            "only the last tree",
            "Put `yield` inside the loop, so that every round gives its tree.",
            {"        yield tree": "    yield tree"},
        ),
        Mistake(
            "scores yielded",
            "Yield just the tree: not its values, the scores or a list.",
            {"yield tree": "yield scores"},
            says="It yields a",
        ),
        *Mistake.forms(
            "wrong number of rounds",
            "It does not yield `settings.n_trees` trees. Each pass of the given loop yields one, "
            "even with no split. Is there an extra loop or `yield`, or an early exit?",
            {"range(settings": "range(1, settings"},
            {"settings.n_trees)": "settings.n_trees + 1)"},
            {"settings.n_trees)": "min(settings.n_trees, 10))"},
        ),
        *Mistake.forms(
            "start ignored",
            "Every score begins at the argument `start`, which is already a raw score.",
            *(
                {START: f"np.full(len(y), {other})"}
                for other in (
                    *("0.0", "0.5", "y.mean()", "np.log(y.mean() / (1 - y.mean()))"),
                    *("sigmoid(start)", "settings.learning_rate * start"),
                )
            ),
        ),
        Mistake(
            "the same tree every round",
            "The second tree equals the first. Does each row's score move by its own leaf's value, "
            "and are `g` and `h` computed again from the new scores?",
            {STEP: "scores"},
        ),
        *Mistake.forms(
            "learning rate ignored",
            "The scores move by `settings.learning_rate` times the tree's values.",
            *({"settings.learning_rate * tree_v": f"{rate} * tree_v"} for rate in (1, 0.1, 0.3)),
        ),
        *Mistake.forms(
            "learning rate in the tree",
            "Yield the tree as `grow` made it. Use the learning rate only to move the scores.",
            {
                "yield tree": "for n in tree.left, tree.right: n.value *= settings.learning_rate\n"
                "        yield tree"
            },
            {
                "settings.learning_rate * tree_v": "tree_v",
                "bins, g,": "bins, settings.learning_rate * g,",
            },
        ),
        *Mistake.forms(
            "wrong step",
            "The first tree is right, but a later one is not. Does each score move by just the "
            "learning rate times its leaf's value? Do `g` and `h` come from the new scores?",
            {STEP: "settings.learning_rate * (scores + tree_values(tree, bins))"},
            {"scores = scores +": "if not tree.is_leaf(): scores = scores +"},
        ),
        Mistake(
            "step subtracted",
            "A leaf's value already has its minus sign, so add it to the score.",
            {"scores + settings": "scores - settings"},
        ),
        *Mistake.forms(
            "residuals for gradients",
            "Give `grow` the gradients as they are. `leaf_value` changes the sign.",
            {"bins, g,": "bins, -g,"},
            {"bins, g,": "bins, -g,", "scores + settings": "scores - settings"},
        ),
        *Mistake.forms(
            "first tree wrong",
            "The first tree is already wrong. Does `loss_terms` get `y`, and then scores that "
            "equal `start`? Does `grow` get its second and third results as they are? Is the tree "
            "yielded unchanged?",
            {"bins, g, h,": "bins, h, g,"},
            {"bins, g, h,": "bins, y, h,"},
            {"_, g, h =": "g, h, _ ="},
            {"bins, g, h,": "bins, g, np.ones(len(y)),"},
        ),
        *Mistake.forms(
            "earlier trees forgotten",
            "The scores hold only the last step. Add each step to the scores so far.",
            {"scores + settings": "start + settings"},
            {"scores + settings": "settings"},
        ),
        *Mistake.forms(
            "probabilities for scores",
            "Keep raw scores throughout. `loss_terms` converts them itself.",
            {"loss_terms(y, scores)": "loss_terms(y, sigmoid(scores))"},
            {STEP: f"sigmoid({STEP})"},
        ),
        Mistake(
            "loss not unpacked",
            "`loss_terms` returns three arrays, and the first is the loss.",
            {"_, g, h =": "g, h ="},
            says="too many values",
        ),
        Mistake(
            "tree and bins swapped",
            "`tree_values` takes the tree first, and then the table of bins.",
            {"(tree, bins)": "(bins, tree)"},
            says="has no len",
        ),
    ],
    symptoms={
        "start ignored": "'start' in unused",
        "wrong number of rounds": "isinstance(got, dict) and len(got) != settings.n_trees",
        "the same tree every round": (
            "about == 'two trees' and len(got) == 2 and same(*got.values()) and np.any(flat(got))"
        ),
        "learning rate ignored": "'learning_rate' not in code and 'one tree' in passed",
        "first tree wrong": "settings.n_trees == 1 and isinstance(got, dict)",
        "wrong step": (
            "same(flat(got)[: len(y)], flat(expected)[: len(y)]) and 'another start' in passed"
        ),
    },
    hints=(
        "One pass of the loop is the four steps above, with one line for each.",
        "`loss_terms` returns three arrays. You need the second and the third.",
        "`loss_terms` gives `g` and `h` for `grow`. Add the learning rate times the tree's values "
        "to the scores. End each pass with `yield`, and write no `return`.",
    ),
)


def random_losses(rng: Rng) -> Iterator[Case]:
    for patience, waited in (2, 1), (3, 3), (5, 4), (4, 6), (8, 0), (6, 6):
        falling = np.sort(rng.uniform(0.3, 0.6, rng.randint(5, 12)))[::-1]
        falling[1:-1:2] += 0.1
        losses = np.r_[falling, 0.29, rng.uniform(0.3, 0.4, waited)]
        yield case("a long, noisy curve", losses=losses.round(4).tolist(), patience=patience)


def each_loss(g: Any) -> Rows:
    for trees, loss in enumerate(g.losses, 1):
        n_best, stop = g.stop_early(g.losses[:trees], g.patience)
        row = {"trees": trees, "loss": loss, "best so far": n_best}
        yield row | {"rounds since": trees - n_best, "stop": stop}


BEST, STOP = "np.argmin(losses) + 1", "len(losses) - n_best >= patience"
stop_early = Exercise(
    "stop_early",
    call="stop_early(losses, patience)",
    public=[
        case("one loss", losses=[1.5], patience=1),
        case("a rise", losses=[0.4, 0.5], patience=1),
        case("losses that keep falling", losses=[0.5, 0.4, 0.3], patience=1),
        case("a rise, with patience left", losses=[0.4, 0.3, 0.5], patience=2),
        case("more rises than the patience", losses=[0.3, 0.4, 0.5, 0.6], patience=2),
        case("a very small fall", losses=[0.5, 0.4, 0.3999999999], patience=1),
        case("a tie for the lowest", losses=[0.5, 0.4, 0.4, 0.4], patience=2),
        case("a fall that stays above the lowest", losses=[0.3, 0.6, 0.5, 0.4], patience=2),
        case("a new lowest after a rise", losses=[0.4, 0.35, 0.36, 0.33, 0.34], patience=2),
        case("the lesson's table", losses=[0.4, 0.35, 0.36, 0.33, 0.34, 0.35], patience=2),
        case("a loss of 0", losses=[0.3, 0.0, 0.2], patience=2),
        case("a long fall", losses=[0.6, 0.5, 0.4, 0.3], patience=2),
        case("a new lowest after the patience ran out", losses=[0.4, 0.5, 0.6, 0.3], patience=1),
        case("two long waits", losses=[0.5, 0.6, 0.7, 0.8, 0.3, 0.4, 0.5, 0.6, 0.7], patience=5),
        case(large("120 losses"), losses=Code("list(range(2000, 1880, -1))"), patience=5),
    ],
    hidden=random_losses,
    worked=each_loss,
    edges=["equal loss counts as better"],
    mistakes=[
        *Mistake.forms(
            "position for count",
            "Positions start at 0, but the first loss belongs to 1 tree.",
            {"return n_best": "return n_best - 1"},
            {BEST: "np.argmin(losses)"},
        ),
        *Mistake.forms(
            "best round not returned",
            "`n_best` is not the number of trees at the lowest loss. If you use a loop, does it "
            "read every loss, and update both the lowest loss and `n_best`? What do they start "
            "from?",
            {"return n_best": "return len(losses)"},
            {"return n_best": "return len(losses) - patience"},
            {"return n_best": f"return n_best if {STOP} else len(losses)"},
        ),
        Mistake(
            "loss for count",
            "Return the number of trees that gave the lowest loss, not that loss.",
            {"return n_best": "return min(losses)"},
        ),
        Mistake(
            "later losses not read",
            "The lowest loss can come after a long wait. Find it in the whole list first.",
            {
                BEST: "next(n for n in range(1, len(losses) + 1) "
                "if losses[n - 1] == min(losses[: n + patience]))"
            },
        ),
        Mistake("highest loss", "A lower loss is better.", {"argmin": "argmax"}),
        Mistake(
            "waits one round too long",
            "Stop as soon as the number of rounds since the lowest equals `patience`.",
            {">= patience": "> patience"},
        ),
        *Mistake.forms(
            "stops too soon",
            "It says to stop, although fewer than `patience` trees came after the best. Only that "
            "number decides: the trees after the lowest loss so far, without the best itself. Do "
            "you test anything else, or keep `stop` from an earlier round?",
            {">= patience": "+ 1 >= patience"},
            {STOP: "len(losses) - len(set(np.minimum.accumulate(losses))) >= patience"},
        ),
        Mistake(
            "does not stop",
            "It does not stop, although enough trees came after the best. Is your count the number "
            "of losses after the lowest? `patience` of them are enough, and so are more.",
            {">= patience": "== patience"},
        ),
        *Mistake.forms(
            "patience ignored",
            "Compare the number of rounds since the lowest loss with the argument `patience`.",
            {">= patience": ">= 1"},
            {STOP: "len(losses) > 1 and losses[-1] > losses[-2]"},
        ),
        *Mistake.forms(
            "equal loss counts as better",
            "Of equal losses the first is the best, and the others count as trees after it.",
            {BEST: "len(losses) - np.argmin(losses[::-1])"},
            {STOP: "np.argmin(losses[::-1]) >= patience"},
        ),
        Mistake(
            "least improvement",
            "Every fall below the lowest loss counts here, however small it is.",
            {"argmin(losses)": "argmin(np.round(losses, 4))"},
        ),
        *Mistake.forms(
            "compared with the last loss",
            "A fall counts only if it goes below the lowest loss so far. Compare each loss with "
            "that, not with the losses just before it.",
            *(
                {STOP: f"len(losses) > patience and all(np.diff(losses)[-patience:] {rises} 0)"}
                for rises in (">", ">=")
            ),
            {STOP: "len(losses) >= patience and losses[-1] >= losses[-patience]"},
            {STOP: "len(losses) >= patience and losses[-patience] - losses[-1] < 0.001"},
            {STOP: "len(losses) > patience and losses[-1] > losses[-patience - 1]"},
        ),
        *Mistake.forms(
            "one result",
            "Return two things in every case: `n_best`, and then `stop`.",
            {"return n_best, ": "return "},
            {f", {STOP}": ""},
        ),
        Mistake(
            "stops at a new lowest loss",
            "It says to stop, although the last loss is the lowest so far. Does it count only the "
            "trees after the best, and stop when that count is at least `patience`?",
            {STOP: "len(losses) >= patience"},
        ),
        Mistake(
            "first loss never the best",
            "The first loss can be the lowest, however large it is. What does the search start "
            "from?",
            {BEST: "np.argmin(losses) and np.argmin(losses) + 1"},
        ),
    ],
    symptoms={
        "one result": "not isinstance(got, list) and got is not None",
        "position for count": (
            "about == \"the lesson's table\" and got[0] == 3 and 'one loss' not in passed"
        ),
        "loss for count": "isinstance(got[0], float) and got[0] in losses",
        "patience ignored": "'patience' in unused",
        "first loss never the best": "got[0] == 0 and expected[0] == 1 and 'a long fall' in passed",
        "least improvement": rule(
            "a very small fall", passes=["losses that keep falling", "one loss"], alike=True
        ),
        "equal loss counts as better": (
            "about == 'a tie for the lowest' and (got[0] > 2 or not got[1]) and passed >= {'a "
            "rise', 'a new lowest after a rise', 'a fall that stays above the lowest'}"
        ),
        "best round not returned": (
            "('rise' in about or 'long' in about) and type(got[0]) is int and got[0] != expected[0]"
        ),
        "later losses not read": "'ran out' in about and got[0] == 1 and 'a long fall' in passed",
        "stops at a new lowest loss": "about == 'a long fall' and got == [4, True]",
        "compared with the last loss": (
            "'stays above' in about and got == [1, False] and passed >= {'a rise', 'more rises "
            "than the patience'}"
        ),
        "waits one round too long": (
            "about == 'a rise' and got == [1, False] and 'more rises than the patience' in passed "
            'and "the lesson\'s table" not in passed'
        ),
        "stops too soon": "0 not in losses and got == [expected[0], True]",
        "does not stop": "got == [expected[0], False]",
    },
    proven=["stops at a new lowest loss", "stops too soon"],
    hints=(
        "In the example, the lowest of 4 losses comes after 2 trees. How many trees came later?",
        "`np.argmin` gives the position of the first lowest value. Positions start at 0.",
        "Turn that position into a number of trees. Subtract it from the number of losses, and "
        "compare the difference with `patience`.",
    ),
)
