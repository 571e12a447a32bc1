"""What a running method reads: its settings, its files, or the study's own labels."""

from typing import TypeVar

from annotation.jobs.running import Run
from annotation.models.sourcing import SourcingFile
from annotation.records.pooling import pool_of
from annotation.sourcing.allowed import check_models
from annotation.sourcing.files import reading, store_of
from annotation.sourcing.methods import METHODS, STUDY
from annotation.sourcing.starting import text_column
from mtbias.bengali.methods.corpus import Corpus, prepare_corpus
from mtbias.bengali.methods.seeds import read_seeds, shipped_seeds
from mtbias.bengali.methods.settings import Settings
from mtbias.errors import UserError

Chosen = TypeVar("Chosen", bound=Settings)
MOST_STUDY_SEEDS = 10_000


class Inputs:
    def __init__(self, run: Run, method: str | None = None) -> None:
        self.run, self.method = run, METHODS[method or run.job.kind]

    def settings(self, kind: type[Chosen]) -> Chosen:
        settings = kind.parse(self.run.params["settings"])
        check_models(self.method.name, settings.model_dump())
        return settings

    def given(self, role: str) -> int | str | None:
        return self.run.params["files"].get(role)

    def file(self, role: str) -> SourcingFile:
        if file := self.run.study.sourcing_files.filter(pk=self.run.params["files"].get(role)).first():
            return file
        raise UserError("A file that this job needs has been deleted. Start the method again.")

    def text_column(self, role: str) -> str | None:
        return text_column(self.method, role, self.run.params)

    def split(self, role: str) -> str | None:
        return self.run.params.get("split") or None if role == "corpus" else None

    def names(self) -> dict[str, str]:
        """What was read, for the record."""
        files = self.run.params["files"]
        return {role: STUDY if files[role] == STUDY else self.file(role).name for role in files}

    def corpus(self) -> Corpus:
        file = self.file("corpus")
        with reading(file) as path:
            column, split = self.text_column("corpus"), self.split("corpus")
            return prepare_corpus(
                path, store=store_of(file), name=file.name, text_column=column, split=split, progress=self.run.progress
            )

    def seeds(self, language: str = "bn") -> list[str]:
        if self.given("seeds") == STUDY:
            return self._biased_items()
        if self.given("seeds"):
            with reading(self.file("seeds")) as path:
                return read_seeds(path, text_column=self.text_column("seeds"))
        return shipped_seeds(language)

    def _biased_items(self) -> list[str]:
        study = self.run.study
        labels = study.items.exclude(label="").values_list("label", flat=True).distinct()
        asked = pool_of(study).first
        finds = [label for label in labels if asked and asked.is_find(label)]
        # Never a participant's own words: a seed is copied into items and may go to an endpoint, beyond withdrawal.
        items = study.items.filter(label__in=finds).exclude(origins__contributor__isnull=False)
        if texts := list(items.order_by("disputed", "-people", "pk").values_list("text", flat=True)[:MOST_STUDY_SEEDS]):
            return texts
        raise UserError("No item of this study is labelled biased yet. Use the shipped seeds, or upload some.")
