import sys

import numpy as np
import pytest

from mtbias.models import search
from tests.support import needs


@pytest.mark.parametrize("platform", ["darwin", "linux"])
@pytest.mark.parametrize(("size", "count"), [(500, 7), (3, 7), (0, 7)])
def test_the_nearest_are_those_of_a_full_sort_and_a_mac_never_loads_faiss(monkeypatch, platform, size, count):
    chance = np.random.default_rng(0)
    queries, vectors = (chance.standard_normal((rows, 16), dtype=np.float32) for rows in (30, size))
    monkeypatch.setattr(search, "_MOST_PRODUCTS", 4000)
    if platform == "darwin":
        monkeypatch.setitem(sys.modules, "faiss", None)
        monkeypatch.setattr(sys, "platform", platform)
    elif sys.platform == "linux":
        needs.extra("models", "faiss")

    values, rows = search.nearest(queries, vectors, count)

    products = queries @ vectors.T
    assert rows.tolist() == np.argsort(-products, axis=1)[:, :count].tolist()
    np.testing.assert_allclose(values, -np.sort(-products, axis=1)[:, :count], atol=1e-5)
