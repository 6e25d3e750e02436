"""The usual errors of Python, NumPy and pandas, each explained in a sentence.

The sentences quote nothing from the error, so they are safe to show whatever process raised it.
"""

import re
from typing import NamedTuple

from treecourse.checking.records import Failure


class Explanation(NamedTuple):
    label: str
    pattern: str  # searched for in "Kind: message", followed by the failing line
    sentence: str
    is_cause: bool = True  # False if many different mistakes end in this error
    holds_in_helper: bool = False  # True if it is not about the failing line itself


SPECIAL_OR_WRONG = (
    "Work out by hand what it should be for this input. If you get something else, correct the "
    "lines that compute it. If you get the same, deal with this case before the line that fails."
)
EXPLANATIONS = [
    Explanation(
        "array looked up in a list",
        r"(truth value of|broadcast together|identically-labeled).*\n.*\.(remove|index)\(",
        "`remove` and `index` compare with `==`, which on arrays gives one answer for each item. "
        "Pick from the list by position.",
    ),
    Explanation(
        "item looked up in a list of arrays",
        r"truth value of an array.*\n.*\b(if|and|or|not) [\w\[\]]+ (not )?in [\w.]+[]):]*$",
        "`in` on a list of arrays compares the item with each whole array. To search one of the "
        "arrays, pick that array first.",
    ),
    Explanation(
        "number joined to text",
        r"(concatenate str \(not \"[\w.]*(int|float)|for \+: '(int|float)' and 'str'"
        r"|expected str instance, [\w.]*(int|float))(?!.*\n.*\+ ?\d)",
        "`+` and `join` cannot join a number to text, and even a column's name can be a number. "
        "Use an f-string or `str(...)`.",
    ),
    Explanation(
        "+ to join arrays",
        r"broadcast together with shapes \(0,\) \(\d+,\) ?\n\s*(\w+) (\+=|= \1 \+) \w+$",
        "`+` joins lists, but it adds arrays item by item. `np.concatenate` joins arrays.",
    ),
    Explanation(
        "tie falls through to the next item",
        r"(not supported between instances of '(\w*Node|dict)' and '(\w*Node|dict)')"
        r"|(truth value of|identically-labeled).*\n.*(heap|sort)",
        "When two tuples tie on their first item, Python compares the next, and these have no "
        "order. Put a running count after the score, or compare by the score alone.",
    ),
    Explanation(
        "dictionary view for a list",
        r"dict_(values|keys|items)|\n.*array\([\w.]+\.(values|keys)\(\)\)",
        "A dictionary's `values()` and `keys()` are not lists, and NumPy takes each for a single "
        "object. Put `list(...)` around it first.",
    ),
    Explanation(
        "array indexing on a DataFrame",
        r"^(InvalidIndexError|KeyError): \((slice|array|\d+, )|unhashable type: 'slice'"
        r"|key of type tuple not found",
        "pandas does not take `[rows, column]` in plain brackets. Use `X[name]` for a column, "
        "`iloc` for positions, or `to_numpy()` first.",
    ),
    Explanation(
        "pandas method on an array",
        r"'numpy.ndarray' object has no attribute "
        r"'(i?loc|values|index|columns|unique|nunique|value_counts|to_numpy|isna|isnull|empty"
        r"|drop|dropna|isin|mode|sample|apply|map|groupby|sort_values|reset_index|median)'",
        "That value is a NumPy array, and this belongs to pandas. An array has no labels: plain "
        "brackets pick from it by position, and functions such as `np.unique` take it.",
    ),
    Explanation(
        "list method on an array",
        r"'(numpy.ndarray|Series|Index|RangeIndex)' object has no attribute "
        r"'(append|extend|count|remove|pop)'",
        "That is a method of lists, and this value is not a list. `list(...)` makes one.",
    ),
    Explanation(
        "array operation on a list",
        r"'(list|tuple|range)' object has no attribute '(shape|sum|mean|size|min|max|arg\w+|T|std"
        r"|var|astype|reshape|tolist)'|for (/|\*\* or pow\(\)|-): 'list' and|unary [~-]: 'list'"
        r"|can't multiply sequence by non-int|only integer scalar arrays can be converted"
        r"|list indices must be integers or slices, not (list|tuple)",
        "A plain list has no arithmetic and takes only one position at a time. `np.array(...)` "
        "turns it into an array.",
    ),
    Explanation(
        "fractions in an integer array",
        r"Cannot cast ufunc .* from dtype\('float\d+'\) to dtype\('int|for dtype 'int\d+'",
        "This holds whole numbers, so it cannot take fractions. A copy, a table's row, and an "
        "array from `zeros_like` or `full_like` keep the type of their source: ask for floats.",
    ),
    Explanation(
        "& without brackets",
        r"(truth value of|'(r?and_|r?or_|bitwise_\w+)'|for [&|]:).*\n[^()\n]*[<>=] ?[\w.]+ [&|] ",
        "`&` and `|` are worked out before `<` and `==`, so each comparison needs brackets.",
    ),
    Explanation(
        "many truth values for one",
        r"truth value of an? ",
        "`if`, `and`, `or`, `not` and `max` need one true or false, and here is a whole array of "
        "them. If you meant one item, find the variable that holds a whole array. If you meant "
        "each item, use `&`, `|`, `~` or `np.where`. Test for emptiness with `len`.",
    ),
    Explanation(
        "float for a whole number",
        r"'(numpy\.)?float\d*' object cannot be interpreted as an integer|slice indices must be"
        r"|indices must be integers or slices, not (numpy\.)?float|used as indices must be of int"
        r"|expected a sequence of integers or a single integer, got '\d+\."
        r"|Positions are integers, but .* holds float",
        "A position or a count has to be an integer. `/` always gives a float, and `//` does not; "
        "`np.zeros` and an empty array hold floats unless you ask for `dtype=int`.",
    ),
    Explanation(
        "arrays of different lengths",
        r"inhomogeneous shape",
        "These parts have different lengths, so they cannot be the rows of one array. Keep them "
        "in a list, or join them end to end with `np.concatenate`.",
    ),
    Explanation(
        "array without its list",
        r"(Cannot construct a dtype|Cannot interpret .* as a data type).*\n.*np\.array\(",
        "`np.array` takes one list. Write `np.array([a, b])`, not `np.array(a, b)`.",
    ),
    Explanation(
        "no question to ask",
        r"^KeyError: None\n.*(feature|split)",
        "A node with no question has the feature `None`, which is no column. Test for such a "
        "node before you use its feature.",
        holds_in_helper=True,
    ),
    Explanation(
        "name taken for a row",
        r"string indices must be integers|'str' object does not support item",
        "This value is text, and not a row or a node. A loop over a DataFrame or a dictionary "
        "gives its names.",
    ),
    Explanation(
        "position in a set or a generator",
        r"'(set|frozenset|generator|zip|map|itertools\.\w+)' object is not subscriptable"
        r"|type '(generator|zip|map|itertools\.\w+)' has no len",
        "A set has no positions, and a generator has no length either. `list(...)` makes a list.",
    ),
    Explanation(
        "generator for an array",
        r"np.sum\(generator\)",
        "`np.sum` does not take a generator. Use Python's own `sum`, or pass it a list.",
    ),
    Explanation(
        "total not started",
        r"^KeyError.*\n\s*\w+\[[\w.]+\] [-+]= [\w. +*/-]+$",
        "`+=` and `-=` need an entry to start from, and the dictionary has none for this key. "
        "Check the key, and that its entry is set to 0 first.",
    ),
    Explanation(
        "unchangeable value changed",
        r"'tuple' object does not support item|'(tuple|frozenset)' object has no attribute "
        r"'(append|extend|add|remove|discard|update|pop)'",
        "A tuple or a frozenset cannot be changed. Make a new one, or use a list or a set.",
    ),
    Explanation(
        "name from an old version",
        r"'numpy' has no attribute '(float|int|object|math|in1d|product)'|was removed in the NumPy"
        r"|'(DataFrame|Series)' object has no attribute '(ix|append|as_matrix|iteritems)'",
        "Older versions of NumPy or pandas had this name, and yours does not. Look up what "
        "replaces it.",
    ),
    Explanation(
        "logarithm of 0",
        r"(math domain error|expected a positive input).*\n.*log",
        f"A logarithm needs a number above 0, and this one is not. {SPECIAL_OR_WRONG}",
    ),
    Explanation(
        "module not installed",
        r"^ModuleNotFoundError",
        "This module is not installed, or its name is misspelt. The exercise does not need it.",
    ),
    Explanation(
        "single value for an array",
        r"'(numpy\.)?(bool|int|float)\w*' object (is not (iterable|subscriptable)|does not support"
        r" item)|object of type '(numpy\.)?(bool|int|float)\w*' has no len|invalid index to scalar"
        r"|0-d array|unsized object",
        "A single value is used here as if it were an array or a list.",
        is_cause=False,
    ),
    Explanation(
        "array for a single value",
        r"only (length-1|size-1|0-dimensional) arrays can be|array element with a sequence"
        r"|cannot convert the series",
        "Several values are here where one fits.",
        is_cause=False,
    ),
    Explanation(
        "method not called",
        r"'(builtin_function_or_method|method|function)'",
        "A function is used here as if it were its result. Call it, with round brackets.",
    ),
    Explanation(
        "value called as a function",
        r"object is not callable",
        "Round brackets follow something that is not a function. Use square ones to pick an item, "
        "none for an attribute, and do not give a variable the name of a function.",
    ),
    Explanation(
        "None used as a value",
        r"NoneType",
        "A value here is `None`: a setting with no limit, a leaf's missing child, or the result of "
        "a function that returns nothing, as `sort` and `shuffle` do.",
        is_cause=False,
    ),
    Explanation(
        "variable not set",
        r"^UnboundLocalError|cannot access free variable",
        "This variable has no value yet: the line that sets it did not run for this input. Give "
        "it a value before the loop or the `if`.",
    ),
    Explanation(
        "unknown name",
        r"^NameError",
        "Python does not know this name. Check its spelling, whether it needs `self.` or `np.` in "
        "front, and that the cell that defines or imports it has run.",
    ),
    Explanation(
        "wrong number of arguments",
        r"missing \d+ required|takes .* arguments? but|unexpected keyword|multiple values for",
        "This call does not match the function's parameters. Compare it with the `def` line; a "
        "call such as `self.method(...)` passes `self` by itself.",
    ),
    Explanation(
        "wrong number of results",
        r"values to unpack",
        "The number of names on the left is not the number of values on the right.",
    ),
    Explanation(
        "endless recursion",
        r"^RecursionError",
        "The function calls itself without end. Each call needs a smaller problem than the one "
        "before, and the smallest must return without another call.",
        holds_in_helper=True,
    ),
    Explanation(
        "changed while looping",
        r"changed size during iteration",
        "The loop adds to or deletes from the very thing that it goes through. Loop over a copy.",
    ),
    Explanation(
        "read-only array",
        r"read-only",
        "This array is a view of a DataFrame's data. Copy it first: pandas 3 does not let you "
        "write to it, and so the check does not, in any version.",
    ),
    Explanation(
        "array as a key",
        r"unhashable type",
        "A list, set or array cannot be a dictionary's key or a member of a set.",
        is_cause=False,
    ),
    Explanation(
        "arithmetic on text",
        r"isnan' not supported|did not contain a loop|could not convert string|invalid literal"
        r"|dtype\('<U\d+'\)|concatenate str|'(numpy\.)?str_?' and '|' and '(numpy\.)?str_?'",
        "Text is used here as if it were a number. Labels and categories may be words.",
        is_cause=False,
    ),
    Explanation(
        "shapes do not match",
        r"broadcast|shape mismatch|boolean index did not match|[Ww]rong length|Length of values"
        r"|Lengths must match|cannot reshape|same number of dimensions|must match exactly",
        "These arrays have sizes that do not fit together. NumPy lines shapes up from the last "
        "axis, and a mask needs one entry for each row.",
        is_cause=False,
    ),
    Explanation(
        "no such axis",
        r"too many indices|^AxisError|No axis named|Too many indexers",
        "The array has fewer axes than this line asks for. Axes are counted from 0.",
        is_cause=False,
    ),
    Explanation(
        "nothing to choose from",
        r"empty sequence|zero-size array|argument is empty|from (an )?empty|cannot be empty"
        r"|at least one array",
        f"This needs at least one item, and here there are none. {SPECIAL_OR_WRONG}",
        is_cause=False,
    ),
    Explanation(
        "not a position",
        r"are valid indices|indices must be integers|non-integer key",
        "Arrays, lists and `iloc` take whole-number positions, not names or floats.",
        is_cause=False,
    ),
    Explanation(
        "position out of range",
        r"out.of.bounds|index out of range",
        "This position is past the end. The last one is the length minus 1, and a row's label or "
        "a class is not a position.",
        is_cause=False,
    ),
    Explanation(
        "no such key",
        r"^KeyError",
        "Nothing has this key. Plain brackets look up a dictionary's keys, a DataFrame's column "
        "names and a Series' labels; positions need `iloc`.",
        is_cause=False,
    ),
    Explanation(
        "division by zero",
        r"^ZeroDivisionError",
        f"The divisor is 0. {SPECIAL_OR_WRONG}",
        is_cause=False,
    ),
    Explanation(
        "no such method of a generator",
        r"Generator' object has no attribute",
        "A NumPy generator has its own names: `integers` for `randint`, `random` for `rand`, and "
        "`choice` for `sample`.",
    ),
    Explanation(
        "no such attribute",
        r"object has no attribute|^AttributeError: module",
        "This value has nothing by that name. Check the spelling, and that the value is of the "
        "type that you expect.",
        is_cause=False,
    ),
]


def explain(failure: Failure) -> Explanation | None:
    """The first explanation that fits."""
    message = " ".join(str(failure["message"])[:300].split())
    text = f"{str(failure['kind'])[:100]}: {message}\n{str(failure['line'])[:300]}"
    return next((each for each in EXPLANATIONS if re.search(each.pattern, text)), None)
