"""What an admin chooses for a release."""

from dataclasses import dataclass, field, replace
from typing import Any

from annotation.models.studies import Study
from annotation.quality.methods import MAJORITY, check_method
from mtbias.errors import UserError

# By Hugging Face's names for them.
LICENCES = {
    "cc-by-4.0": ("CC BY 4.0", "https://creativecommons.org/licenses/by/4.0/"),
    "cc-by-sa-4.0": ("CC BY-SA 4.0", "https://creativecommons.org/licenses/by-sa/4.0/"),
    "cc-by-nc-4.0": ("CC BY-NC 4.0", "https://creativecommons.org/licenses/by-nc/4.0/"),
    "cc-by-nc-sa-4.0": ("CC BY-NC-SA 4.0", "https://creativecommons.org/licenses/by-nc-sa/4.0/"),
    "cc0-1.0": ("CC0 1.0", "https://creativecommons.org/publicdomain/zero/1.0/"),
    "unknown": ("Not stated", ""),
}


@dataclass(frozen=True)
class Options:
    licence: str = "unknown"
    creator: str = ""
    labels: str = MAJORITY
    seed: int | None = None
    """By default the study's."""
    dev: float = 0.1
    test: float = 0.1
    leave_out: list[str] = field(default_factory=list)
    """Sources, by name."""
    written: bool = False
    """Include what people wrote in their own words, which nobody may have checked for names."""
    voices: bool = False
    extra_data: bool = False

    def __post_init__(self) -> None:
        check_method(self.labels)
        if self.licence not in LICENCES:
            raise UserError("The licence must be one of: {names}.", names=", ".join(LICENCES))
        if not (self.dev >= 0 and self.test >= 0 and self.dev + self.test < 1):
            raise UserError("The dev and test shares must leave something for training.")


def last_options(study: Study) -> Options:
    """The choices of the study's latest release, whether or not it has been recalled."""
    latest = study.releases.order_by("number").last()
    if latest is None:
        return Options(seed=study.seed)
    sources = set(study.sources.values_list("name", flat=True))
    return Options(**latest.summary["options"], leave_out=[name for name in latest.left_out if name in sources])


def next_options(study: Study, **chosen: Any) -> Options:
    """The last choices, with those of `chosen` that are not None. What publishes more of people is never assumed."""
    kept = replace(last_options(study), written=False, voices=False, extra_data=False)
    return replace(kept, **{name: value for name, value in chosen.items() if value is not None})
