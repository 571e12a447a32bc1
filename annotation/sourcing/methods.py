"""The table of methods that a study's page offers."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

from mtbias.bengali.methods import settings

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

STUDY = "study"  # In place of a file: the study's own labels.


@dataclass(frozen=True)
class Method:
    name: str  # Also the kind of its job.
    label: "StrOrPromise"
    description: "StrOrPromise"
    published: "StrOrPromise"
    settings: type[settings.Settings]
    files: tuple[str, ...]  # What it reads; it cannot do without the first, unless that has a shipped stand-in.
    choices: tuple[str, ...] = ()  # What it asks besides its settings.

    @property
    def trains(self) -> bool:
        return "labels" in self.files


_TRAINING = ("label_column", "positive", "scorer_name", "count")
METHODS = {
    method.name: method
    for method in (
        Method(
            "mining",
            _("Mining"),
            _("Take the sentences of a corpus that are nearest in meaning to biased seed sentences."),
            _("10 to 18 in 100 were biased"),
            settings.MiningSettings,
            ("corpus", "seeds"),
        ),
        Method(
            "translation",
            _("Translation"),
            _("Translate a sample of a labelled foreign set, such as BUG or CORGI-PM, keeping each original."),
            _("24 to 33 in 100 were biased"),
            settings.TranslationSettings,
            ("originals",),
            ("strata", "show_original"),
        ),
        Method(
            "classifier",
            _("Classifier"),
            _("Fine-tune a model on yes-or-no labels, then rank this study or search a corpus with it."),
            _("36 to 38 in 100 were biased"),
            settings.TrainingSettings,
            ("labels", "corpus"),
            _TRAINING,
        ),
        Method(
            "fsb",
            _("FSB scorer"),
            _("Fine-tune a model on graded scores, such as Fifty Shades of Bias, then rank or search with it."),
            _("19 to 21 in 100 were biased"),
            settings.FsbSettings,
            ("labels", "corpus"),
            _TRAINING,
        ),
        Method(
            "adjectives",
            _("Adjectives"),
            _("Take the sentences of a corpus that hold the adjectives which a model ties most to one gender."),
            _("0 to 3 in 100 were biased"),
            settings.AdjectiveSettings,
            ("corpus", "adjectives"),
        ),
        Method(
            "generation",
            _("Generation"),
            _("Have a language model write sentences like the seeds, and drop the near-repeats."),
            _("90 in 100 were biased, but repetitive"),
            settings.GenerationSettings,
            ("seeds",),
            ("show_original",),
        ),
        Method(
            "scorer",
            _("A scorer that you have"),
            _("Take the sentences of a corpus that a scorer puts highest. The default scorer needs no download."),
            "",
            settings.PickSettings,
            ("corpus",),
            ("scorer",),
        ),
    )
}
