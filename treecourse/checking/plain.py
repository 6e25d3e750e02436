"""Reduce any result to JSON data, forgetting the container types that are not graded."""

import math
from collections.abc import Iterable, Iterator, Mapping, Set
from decimal import Decimal
from itertools import count
from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd

MAX_ITEMS = 200_000
MAX_TEXT = 20_000
TOLERANCE = 1e-6
GENERATOR = "<a generator>"
NODE_FIELDS = ("value", "impurity", "n_samples", "depth", "feature", "threshold", "gain")


def plain(value: Any) -> Any:
    """Numbers, text, lists and dicts. A frame becomes a dict of columns, a node one of fields."""
    try:
        return reduce(value, count(), 0)
    except OverflowError:
        return "<a result that is too large, or contains itself>"


def reduce(value: Any, seen: Iterator[int], depth: int) -> Any:
    if next(seen) > MAX_ITEMS or depth > 100:
        raise OverflowError
    kind = type(value)  # the commonest types first: the tests below are slow
    if value is None or kind is float or kind is bool or kind is int and abs(value) < 2**63:
        return value
    if kind is list or kind is tuple:
        return [reduce(item, seen, depth + 1) for item in value]
    if isinstance(value, np.ndarray | np.generic | pd.Series | pd.Index):
        if value.size > MAX_ITEMS:
            raise OverflowError
        if value.ndim == 0 and value.dtype == object:  # as `np.array(a_set)` gives
            return f"<an array whose only item is a {type(value.item()).__name__}>"
        value = value.tolist()
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, str):
        return value[:MAX_TEXT]
    # Asking an abstract class about a class that it has not met is slow, so look at methods first.
    if hasattr(value, "__float__") and isinstance(value, int | float | Real | Decimal):
        number = float(value)  # this overflows for an integer that JSON could not carry
        return int(value) if isinstance(value, Integral) else number
    if hasattr(value, "is_leaf") and not isinstance(value, type):
        value = {field: getattr(value, field, None) for field in (*NODE_FIELDS, "left", "right")}
    if not hasattr(value, "__iter__"):
        return f"<{type(value).__name__}>"
    if hasattr(value, "__next__"):  # it has no length, and can be read only once
        return GENERATOR
    if isinstance(value, dict | pd.DataFrame | Mapping):
        return {str(key): reduce(item, seen, depth + 1) for key, item in value.items()}
    if isinstance(value, Iterable):
        items = [reduce(item, seen, depth + 1) for item in value]
        return sorted(items, key=str) if isinstance(value, Set) else items
    return f"<{type(value).__name__}>"


def same(a: Any, b: Any) -> bool:
    """Whether two pieces of JSON data agree, numbers to within `TOLERANCE`."""
    if a == b:
        return True
    if isinstance(a, int | float) and isinstance(b, int | float):
        return abs(a - b) <= TOLERANCE or (math.isnan(a) and math.isnan(b))
    if isinstance(a, list) and isinstance(b, list):
        return len(a) == len(b) and all(map(same, a, b))
    if isinstance(a, dict) and isinstance(b, dict):
        return a.keys() == b.keys() and all(map(same, a.values(), map(b.get, a)))
    return False


def rounded(data: Any, digits: int) -> Any:
    """JSON data with its floats rounded, and no negative zero."""
    if isinstance(data, float):
        return round(data, digits) + 0.0
    if isinstance(data, list):
        return [rounded(item, digits) for item in data]
    if isinstance(data, dict):
        return {key: rounded(item, digits) for key, item in data.items()}
    return data
