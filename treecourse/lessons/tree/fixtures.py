"""What lesson 03's cases are made of, and what is graded of their results."""

import re
from typing import Any

import numpy as np

from treecourse.trees.best_split import TreeNode
from treecourse.trees.splits import entropy
from treecourse.trees.tree import DecisionTree as DecisionTree


def staircase(depth: int) -> DecisionTree:
    """A fitted tree that asks about `a` at every level, and parts one row from the rest."""
    node = TreeNode(0, 0.0, 1, depth)
    for rows in range(2, depth + 2):
        parent = TreeNode(int(rows > 2), entropy(np.arange(rows) > 0), rows, node.depth - 1)
        parent.feature, parent.threshold = "a", rows - 1.5
        parent.gain = parent.impurity - node.impurity * (rows - 1) / rows
        parent.left, parent.right = node, TreeNode(1, 0.0, 1, node.depth)
        node = parent
    return DecisionTree().adopt(node, ["a"])


def grown(node: dict[str, Any]) -> dict[str, Any]:
    """What is graded of a fitted tree's JSON data: not the question that a leaf never asked."""
    if node["left"] is None and node["right"] is None:
        return {key: node[key] for key in ("value", "n_samples", "depth", "left", "right")}
    kept = {key: node[key] for key in ("feature", "threshold", "n_samples", "depth")}
    return kept | {side: node[side] and grown(node[side]) for side in ("left", "right")}


def state_after(result: Any, tree: DecisionTree) -> dict[str, Any]:
    """What `fit` returned, and what it left on the tree."""
    state = {name: getattr(tree, name) for name in ("n_leaves", "depth", "root")}
    return {"returns self": result is tree, **state}


def tree_lines(printed: str) -> str:
    """The printed lines that describe a node, without any debugging output among them."""
    lines = [line.rstrip() for line in printed.splitlines()]
    return "".join(f"{line}\n" for line in lines if re.search(r" < |predict |\(n=", line))
