"""The nearest vectors to each query, exactly."""

import importlib.util
import sys

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]
Nearest = tuple[Vectors, NDArray[np.int64]]

_MOST_PRODUCTS = 2**22


def nearest(queries: Vectors, vectors: Vectors, count: int) -> Nearest:
    """For each query, its `count` largest dot products, largest first, and the rows of `vectors` that gave them."""
    count = min(count, len(vectors))
    # FAISS and PyTorch each bring an OpenMP runtime, and on a Mac the second one to start ends the process.
    if sys.platform == "darwin" or importlib.util.find_spec("faiss") is None or not count:
        return _with_numpy(queries, vectors, count)
    import faiss

    found: Nearest = faiss.knn(queries, vectors, count, faiss.METRIC_INNER_PRODUCT)
    return found


def _with_numpy(queries: Vectors, vectors: Vectors, count: int) -> Nearest:
    values, rows = np.empty((len(queries), count), np.float32), np.empty((len(queries), count), np.int64)
    vectors, step = np.asarray(vectors, np.float32), max(_MOST_PRODUCTS // max(len(vectors), 1), 1)
    for start in range(0, len(queries) if count else 0, step):
        products = queries[start : start + step] @ vectors.T
        best = np.argpartition(-products, count - 1, axis=1)[:, :count]
        found = np.take_along_axis(products, best, axis=1)
        order = np.lexsort((best, -found), axis=1)
        values[start : start + step] = np.take_along_axis(found, order, axis=1)
        rows[start : start + step] = np.take_along_axis(best, order, axis=1)
    return values, rows
