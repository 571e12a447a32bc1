"""What publishing a draft does to the answers that a study already has."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _

from annotation.design.identity import Identities, option_key, same_words
from annotation.design.parts import Design, Question
from annotation.design.pooling import Asked
from annotation.models.studies import Study
from annotation.records.pooling import Reading


@dataclass(frozen=True)
class Rewording:
    """A question whose words or name have changed, of which only the researcher knows whether it means the same."""

    name: str
    before: str
    after: str
    answers: int
    first: bool
    likely_new: bool


class Effects:
    def __init__(self, study: Study, design: Design, identities: Identities, language: str) -> None:
        reading = Reading(study)
        self._pool, self._design, self._identities, self._language = reading.pool, design, identities, language
        self._published = {asked.identity: asked for asked in reading.pool.questions.values()}
        self._answers: Counter[tuple[str, str]] = Counter()
        for response in reading.responses(study.answers.filter(counted=True)):
            for name, value in response.values.items():
                kind = reading.pool.questions[name].kind
                self._answers.update((name, pick) for pick in ("", *kind.picks(kind.vote(value))))

    def _was(self, question: Question) -> Asked | None:
        return self._published.get(self._identities.get(question.name, ""))

    def _prompt(self, question: Question) -> str:
        return self._design.say(question.prompt, self._language)

    def rewordings(self, renamed: Collection[str]) -> list[Rewording]:
        return [
            Rewording(
                name=question.name,
                before=self._prompt(was.question),
                after=self._prompt(question),
                answers=self._answers[was.name, ""],
                first=question is self._design.questions[0],
                likely_new=question.name in renamed,
            )
            for question in self._design.questions
            if (was := self._was(question))
            and (question.name in renamed or not same_words(was.question.prompt, question.prompt))
        ]

    def sentences(self) -> list[str]:
        """With each reworded question taken to be the same one."""
        if not self._answers:
            return []
        said = list(self._of_the_first())
        staying = {self._identities.get(question.name) for question in self._design.questions}
        for asked in self._pool.questions.values():
            if not asked.removed and asked.identity not in staying:
                words = _("“%(question)s” is removed. Its answers (%(count)d) are kept, under its own heading.")
                said.append(words % {"question": self._prompt(asked.question), "count": self._answers[asked.name, ""]})
        for question in self._design.questions:
            about = {"question": self._prompt(question)}
            if (was := self._was(question)) is None:
                said.append(_("“%(question)s” is new, and starts with no answers.") % about)
            else:
                said += self._of_a_question(question, was, about | {"count": self._answers[was.name, ""]})
        return said

    def _of_the_first(self) -> Iterator[str]:
        first, was = self._design.questions[0], self._was(self._design.questions[0])
        if was is not self._pool.first:
            yield _(
                "Items are labelled by “%(question)s” from now on. Those that lack answers to it are asked again. "
                "Decisions and gold answers stay with the question that they were made for."
            ) % {"question": self._prompt(first)}
        if was and was.found and not self._design.found:
            yield _("No answer counts as a find, so the ranker has nothing to learn from.")
        elif (
            was
            and was is self._pool.first
            and self._finds(first, self._design.found, self._identities)
            != (
                self._finds(
                    was.design.questions[0], was.design.found, self._pool.versions[max(was.versions)].identities
                )
            )
        ):
            yield _("Other answers count as a find, and so do those that have been given already.")

    @staticmethod
    def _finds(question: Question, found: tuple[str, ...], identities: Identities) -> set[str | None]:
        return {identities.get(option_key(question.name, value)) for value in found}

    def _of_a_question(self, question: Question, was: Asked, about: dict[str, object]) -> Iterator[str]:
        last = max(was.versions)
        before, then = was.forms[last].question, self._pool.versions[last].identities
        if was.removed:
            yield _("“%(question)s” is asked again, and its earlier answers (%(count)d) count with it.") % about
        now = {self._identities.get(option_key(question.name, one.value)): one for one in question.options}
        for old in before.options:
            label, new = self._design.say(old.label, self._language), now.get(then[option_key(before.name, old.value)])
            option = about | {"option": label, "count": self._answers[was.name, old.value]}
            if new is None:
                yield _("“%(option)s” is no longer offered. The answers that chose it (%(count)d) keep it.") % option
                continue
            if new.value != old.value:
                words = _(
                    "“%(option)s” is exported as %(name)s, in earlier answers (%(count)d) too. No result changes."
                )
                yield words % (option | {"name": new.value})
            if not same_words(old.label, new.label):
                words = _(
                    "“%(option)s” becomes “%(after)s”, and its answers (%(count)d) count with it. If it means "
                    "something else now, remove it and add a new option."
                )
                yield words % (option | {"after": self._design.say(new.label, self._language)})
            if new.unsure != old.unsure:
                yield _("Whether “%(option)s” means “I can't tell” changes, so labels are counted again.") % option
