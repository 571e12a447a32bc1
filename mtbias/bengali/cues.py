"""What the lexicon's cues add up to. The weights are set by judgement, not fitted."""

import numpy as np
from numpy.typing import NDArray

from mtbias.bengali.lexicon import KINDS

Cues = NDArray[np.float32]

# For each kind: what it is worth alone, and what more beside a mention of gender.
_WORTH = {
    "slur": (4.0, 0.0),
    "sexual": (2.0, 0.8),
    "violence": (0.8, 0.3),
    "morals": (0.8, 1.0),
    "looks": (1.8, 0.6),
    "women": (1.8, 0.0),
    "men": (0.5, 0.0),
    "gender-diverse": (3.0, 0.0),
    "roles": (0.1, 0.5),
    "traits": (0.1, 0.8),
    "sweeping": (0.0, 0.5),
    "abuse": (0.1, 1.0),
    "goodwill": (-0.6, 0.0),
    "harmless": (0.0, 0.0),
}
_WEIGHTS = np.array([_WORTH[kind] for kind in KINDS]).T.ravel()
_GENDERS = [KINDS.index(kind) for kind in ("women", "men", "gender-diverse", "slur")]


def mentions_gender(cues: Cues) -> NDArray[np.float64]:
    """From 0 to 1, how plainly each text speaks of a gender."""
    return 1 - np.prod(1 - cues[:, _GENDERS], axis=1, dtype=np.float64)


def cue_columns(cues: Cues) -> NDArray[np.float64]:
    """Each cue alone, then each beside a mention of gender."""
    return np.hstack([cues, cues * mentions_gender(cues)[:, None]])


def lexicon_scores(cues: Cues) -> NDArray[np.float64]:
    return cue_columns(cues) @ _WEIGHTS
