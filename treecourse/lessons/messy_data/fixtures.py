"""What lesson 06's cases are made of."""

from typing import Any

import numpy as np

from treecourse.lessons.messy_data.given import Node as Node
from treecourse.lessons.messy_data.given import drawn as drawn
from treecourse.lessons.messy_data.given import every_subset as every_subset


def staircase(depth: int) -> Node:
    """A tree in which each question parts one row of class 1 from the rest."""
    node, parted = Node(np.array([1, 0])), Node(np.array([0, 1]))
    for level in range(1, depth + 1):
        node = Node(np.array([1, level]), "a", float(level), True, children=(node, parted))
    return node


def clone(model: Any) -> Any:
    """scikit-learn's `clone`, imported late so that the lesson's first cell is quick."""
    import sklearn.base

    return sklearn.base.clone(model)
