"""Which figures rest on enough items to be shown. The JSON has them all, each with its `n`."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from mtbias.statistics.bootstrap import Estimate

FEW_ITEMS = 20
_OF_ALL = ("alpha", "raw_agreement", "alpha_when_sure")
_OF_A_PART = ("cohen_kappa", "fleiss_kappa")


def is_sound(figures: Mapping[str, Any], name: str) -> bool:
    """Whether a coefficient of one question has `FEW_ITEMS` behind it.

    The kappas take only one pair's items, or those with one number of answers. They stand for the study only if that
    is at least half of what people share, which with many annotators it never is for a pair.
    """
    n, shared = figures.get(f"{name}_n") or 0, figures.get("raw_agreement_n") or 0
    if name in _OF_A_PART and 2 * n < shared:
        return False
    return items_behind(figures, n) >= FEW_ITEMS


def items_behind(figures: Mapping[str, Any], n: int) -> float:
    """For marked words and for best-worst, `n` counts several units of each item."""
    units = figures.get("raw_agreement_n")
    return n * figures.get("shared_items", units) / units if units else n


def sound_ones(figures: Mapping[str, Any]) -> list[str]:
    return [name for name in (*_OF_ALL, *_OF_A_PART) if is_sound(figures, name)]


def has_basis(estimate: "Estimate") -> bool:
    return estimate.n >= FEW_ITEMS


def is_sample_enough(share: Mapping[str, Any] | None) -> bool:
    """Whether a share of the random sample may be said of all the items."""
    return bool(share and share["n"] >= FEW_ITEMS)
