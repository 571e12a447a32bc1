"""The table of what a job can be, and of what the scheduler does on a timer."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from annotation.models.jobs import LABELS

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

    from annotation.jobs.running import Run

QUICK = "quick"
MODELS = "models"
QUEUES = (QUICK, MODELS)

Work = Callable[["Run"], dict[str, Any]]
Timer = Callable[[], None]


@dataclass(frozen=True)
class JobKind:
    work: Work
    label: "StrOrPromise"
    queue: str
    lane: str
    routine: bool


KINDS: dict[str, JobKind] = {}
TIMERS: dict[Timer, float] = {}


def job_kind(
    name: str, *, label: "StrOrPromise", queue: str = QUICK, lane: str = "", routine: bool = False
) -> Callable[[Work], Work]:
    """Register a function that takes a `Run` and returns the job's result. It must be safe to run twice.

    A study's jobs that share a `lane` run one at a time. A `routine` job is started by Uthan itself, and its row is
    cleared away soon after it succeeds.
    """

    def register(work: Work) -> Work:
        if name in KINDS:
            raise ValueError(f"Two kinds of job are named {name}.")
        KINDS[name] = JobKind(work, label, queue, lane, routine)
        LABELS[name] = label
        return work

    return register


def every(seconds: float) -> Callable[[Timer], Timer]:
    """Have the scheduler call a function. It should only look, and start a job if there is work."""

    def register(timer: Timer) -> Timer:
        TIMERS[timer] = seconds
        return timer

    return register
