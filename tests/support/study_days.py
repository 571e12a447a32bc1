"""A study's life in random steps, done to the product as its users do them, and to a model beside it."""

import random
import re
from itertools import count

from annotation.exchange.importing.items import import_items
from annotation.exchange.releases.freezing import freeze_release
from annotation.mending import actions
from annotation.models.items import Batch
from annotation.models.items import Item as Row
from annotation.quality.decisions import decide
from annotation.quality.leaving_out import set_left_out
from annotation.quality.report import study_report
from annotation.ranking.labels import label_shares
from annotation.records.receiving import receive
from annotation.takeout.taking import take_out
from annotation.translation.judging import judge_set
from annotation.translation.sets import System, add_systems
from annotation.tuples.making import make_tuples, texts_of, tuples_of
from mtbias.errors import UserError
from mtbias.evaluation.segments import Segment, TestSet
from mtbias.text.files import open_table
from tests.support import study_model
from tests.support.designs import exported
from tests.support.fixtures import answer_record, consent_record
from tests.support.paid_days import Wages
from tests.support.round_days import SecondRound
from tests.support.rounds import opened
from tests.support.study_model import LABELLED, Answer, Item, Model, Option, Question, is_doubt, is_find

PEOPLE = ["rina", "karim", "mala", "tanu"]
PLACES = [Option("0", "Text 1"), Option("1", "Text 2")]


class Days(SecondRound):
    """Every public method without an argument is a step; `check` compares everything that a user can read."""

    def __init__(self, editor, folder, seed):
        self.editor, self.study, self.folder = editor, editor.study, folder
        self.chance, self.numbers, self.model = random.Random(seed), count(1), Model()
        self.additions, self.consents, self.releases, self.erased = [], {}, [], set()
        design, self._deck = self.study.design, []
        self.wages = Wages(self.study, random.Random(f"pay {seed}"))
        self.size = design.tuple_size
        for one in design.questions:
            offered = [Option(o.value, o.label["en"], o.unsure, o.value in design.found) for o in one.options]
            self.model.questions.append(Question(one.name, one.type, one.prompt["en"], offered))
        self.model.publish()
        for person in PEOPLE:
            self._consent(person, True)
        self.add()

    def step(self):
        weights = {
            self.answer: 6,
            self.correct: 1,
            self.change_the_design: 4,
            self.set_a_version_aside: 1,
            self.decide: 1,
            self.leave_out: 1,
            self.add: 1,
            self.take_out: 1,
            self.add_and_take_out: 1,
            self.edit: 2,
            self.retire: 2,
            self.change_consent: 1,
            **self.round_steps(),
        }
        if not self._deck:
            # Dealt from a deck, so that a run as long as the deck takes every kind.
            self._deck = [step for step, copies in weights.items() for _ in range(copies)]
            self.chance.shuffle(self._deck)
        chosen = self._deck.pop()
        chosen()
        self.wages.step()
        self.study.refresh_from_db()
        return chosen.__name__

    def _word(self, stem):
        return f"{stem}{next(self.numbers):03}x"

    def _pick(self, things):
        things = list(things)
        return self.chance.choice(things) if things else None

    def _row(self, item):
        return Row.objects.get(pk=item.pk)

    def _texts(self):
        return [item for item in self.model.items if item.live and not item.members]

    def _asked_about(self):
        return [item for item in self.model.items if item.live and bool(item.members) == bool(self.size)]

    # Answers

    def answer(self):
        for item in self._asked_about()[: self.chance.randint(1, 4)]:
            for person in self.chance.sample(PEOPLE, self.chance.randint(1, 3)):
                # Sometimes from a phone that has not heard of the latest design.
                version = self.model.versions[-1] if self.chance.random() < 0.8 else self._pick(self.model.versions)
                self.model.answers.append(self._send(item, person, version))

    def correct(self, model=None):
        answers = (model or self.model).answers
        alone = [one for one in answers if sum(o.item is one.item and o.person == one.person for o in answers) == 1]
        if old := self._pick(one for one in alone if one.item.live):
            answers[answers.index(old)] = self._send(old.item, old.person, old.version, supersedes=old.id)

    def _send(self, item, person, version, **more):
        revision, said, values = self._row(item).revision, {}, {}
        for question, name, options in version.asked:
            if question is version.first or not question.optional or self.chance.random() < 0.8:
                said[question], values[name] = self._value(question, options, item)
        skip = self.chance.random() < 0.1
        fields = {"version": version.number, "revision": revision, "status": "skipped" if skip else "answered"}
        record = answer_record(self._row(item), person, values, **fields, **more)
        study = self._row(item).study
        if study == self.study:
            self.wages.name_a_rate(record)
        receipt = receive(study=study, records=[record], via="sync")
        assert receipt.stored, receipt
        return Answer(record["id"], item, person, version, revision, None if skip else said)

    def _value(self, question, options, item):
        """As the model keeps it, and as a phone sends it."""
        if question.kind == "multi":
            sure = [option for option in options if not option.unsure]
            ticked = self.chance.sample(sure, self.chance.randint(0, min(2, len(sure))))
            return frozenset(ticked), [options[option] for option in ticked]
        if question.kind == "pair":
            place = self.chance.randrange(2)
            return frozenset([PLACES[place]]), place
        if options:
            option = self.chance.choice(list(options))
            return frozenset([option]), options[option]
        if question.kind == "best_worst":
            return "", dict(zip(("best", "worst"), self.chance.sample(range(4), 2), strict=True))
        text = self._row(item).text
        word = self._pick(re.finditer(r"\w+", text))
        return "", [{"start": word.start(), "end": word.end(), "text": word[0]}] if question.kind == "spans" else text

    # The design, through the editor's pages

    def change_the_design(self):
        edits = [self._add_question, self._move, self._remove, self._reword, self._change_options, self._change_options]
        said = self.chance.choice(edits)() or {}
        self.study.refresh_from_db()
        if self.study.draft:
            assert "is published" in self.editor.fill("review/", **said)
            self.model.publish()
        if (first := self.model.first).offered and not self.editor.draft.found:
            found = self._pick(option for option in first.offered if not option.unsure)
            self.editor.fill("edit/findings/", found=found.value)
            assert "is published" in self.editor.publish()
            for option in first.offered:
                option.found = option is found
            self.model.publish()

    def _add_question(self):
        kinds = ["choice", "multi", "scale", "spans", "text", "correct"]
        question = Question("", self.chance.choice(kinds), self._word("asks"), optional=self.chance.random() < 0.5)
        labels = [self._word("option") for _ in range(3)] if question.kind in LABELLED else []
        fields = {f"options__{place}__label_en": label for place, label in enumerate(labels)}
        fields |= {"optional": "on"} if question.optional else {}
        self.editor.fill("edit/questions/", type=question.kind, prompt_en=question.prompt, **fields)
        added = self.editor.draft.questions[-1]
        assert added.prompt["en"] == question.prompt
        question.name, question.offered = added.name, [Option(one.value, one.label["en"]) for one in added.options]
        self.model.questions.append(question)

    def _move(self):
        if len(questions := self.model.questions) > 1:
            place = self.chance.choice([1, self.chance.randrange(1, len(questions))])
            self.editor.arrange("questions", place, "up")
            questions.insert(place - 1, questions.pop(place))
            self._no_finds_if(place == 1)

    def _remove(self):
        questions = self.model.questions
        place = self.chance.randrange(len(questions))
        if len(questions) > 1 and questions[place].kind not in ("best_worst", "pair"):
            self.editor.arrange("questions", place, "remove")
            del questions[place]
            self._no_finds_if(place == 0)

    def _no_finds_if(self, first_changed):
        for option in self.model.first.offered if first_changed else ():
            option.found = False

    def _reword(self):
        place = self.chance.randrange(len(self.model.questions))
        old, same = self.model.questions[place], self.chance.random() < 0.5
        name, prompt = self.chance.choice([old.name, self._word("column")]), self._word("asks")
        self.editor.fill(f"edit/questions/{place}/", prompt_en=prompt, name=name)
        if same:
            old.name, old.prompt = name, prompt
        else:
            offered = [Option(**vars(option)) for option in old.offered]
            self.model.questions[place] = Question(name, old.kind, prompt, offered, old.optional)
        return {f"is-{name}": "same" if same else "new"}

    def _change_options(self):
        if not (question := self._pick(one for one in self.model.questions if one.offered)):
            return
        place, at = self.model.questions.index(question), self.chance.randrange(len(question.offered))
        address, option, last = f"edit/questions/{place}/", question.offered[at], len(question.offered)
        match self.chance.choice(["rename", "add", "replace"]):
            case "rename":
                option.value = self._word("value")
                self.editor.fill(address, **{f"options__{at}__value": option.value})
            case change:
                fields = {f"options__{last}__label_en": self._word("option")}
                if change == "replace":
                    fields[f"options__{at}__DELETE"] = "on"
                    question.offered.remove(option)
                self.editor.fill(address, **fields)
                added = self.editor.draft.questions[place].options[-1]
                question.offered.append(Option(added.value, added.label["en"]))

    def set_a_version_aside(self):
        if version := self._pick(self.model.versions[:-1]):
            action = "bring-back" if version.aside else "set-aside"
            self.editor.client.post(f"/s/{self.study.slug}/versions/{version.number}/{action}/")
            version.aside = not version.aside

    # Researchers' judgements, and people's consent

    def decide(self):
        item = self._pick(self._asked_about()[:4])
        question = self._pick(one for one in self.model.questions if one.kind in LABELLED)
        if item and question:
            option = self._pick([*[None] * (question in item.decisions), *(question.offered or PLACES)])
            decide(item=self._row(item), question=question.name, value=option.value if option else "", by=None)
            item.decisions.pop(question, None)
            item.decisions |= {question: frozenset([option])} if option else {}

    def leave_out(self):
        person = self._pick(PEOPLE)
        self.model.left_out ^= {person}
        participant = self.study.participants.get(uid=person)
        set_left_out(participant=participant, left_out=person in self.model.left_out, by=None)

    def change_consent(self):
        person = self._pick(PEOPLE)
        self.model.private ^= {person}
        self._consent(person, person not in self.model.private)
        self._is_recalled_for(person if person in self.model.private else None)

    def _is_recalled_for(self, person):
        for release, people, _ in self.releases:
            if person in people:
                release.refresh_from_db()
                assert release.recalled_at and not release.file

    def _consent(self, person, publish, study=None):
        study, record = (
            study or self.study,
            consent_record(person, publish=publish, supersedes=self.consents.get(person)),
        )
        phone = study.phones.get_or_create(token_hash=f"phone of {person}")[0]
        assert receive(study=study, records=[record], via="sync", phone=phone).stored
        self.consents[person] = record["id"]

    # Items

    def add(self):
        texts = [f"Die {self._word('nameof')} sagt {self._word('wordof')}" for _ in range(4)]
        if self.study.template == "mt-gender-check":
            segments = [Segment(text, text.replace("Die", "Der"), "The one says") for text in texts]
            test_set = TestSet(self._word("set"), segments, "en", "de")
            stored = add_systems(study=self.study, test_set=test_set, systems=[System(self._word("system"), texts)])
            judge_set(stored=stored)
            addition, repeated = ("test-set", stored.pk), []
        else:
            repeated = [item for item in self._texts()[:2] if len(item.texts) == 1 and self.chance.random() < 0.5]
            path = self.folder / f"{self._word('file')}.csv"
            path.write_text("\n".join(["text", *texts, *(item.text for item in repeated)]), encoding="utf-8")
            import_items(study=self.study, table=open_table(path))
            addition = "import", Batch.objects.filter(source__study=self.study).latest("pk").pk
        new = [Item(texts_of(self.study).get(text=text).pk, [text]) for text in texts]
        for item in (*new, *repeated):
            item.sources.add(addition)
        self.model.items += new
        self.additions.append(addition)
        if self.size and len(self.additions) == 1 and not any(item.members for item in self._asked_about()):
            self._make_tuples()

    def _make_tuples(self):
        make_tuples(study=self.study, appearances=2)
        known = {item.pk: item for item in self.model.items}
        for row in tuples_of(self.study).exclude(pk__in=known).order_by("pk"):
            self.model.items.append(Item(row.pk, [row.text], members=[known[pk] for pk in row.data["members"]]))

    def take_out(self, addition=None):
        if addition := addition or self._pick(self.additions[1:] or self.additions[: self.chance.random() < 0.2]):
            take_out(study=self.study, kind=addition[0], number=addition[1], retire=True)
            self.additions.remove(addition)
            for item in self.model.items:
                item.sources.discard(addition)

    def add_and_take_out(self):
        def state():
            report = study_report(study=self.study) | {"computed_at": None}
            return report, exported(self.study, self.folder), list(self.study.sources.values_list("name"))

        if self.additions:
            before = state()
            self.add()
            self.take_out(self.additions[-1])
            assert state() == before

    def edit(self):
        if not (item := self._pick(self._texts())):
            return
        old, again = self.chance.choice(item.text.split()[1::2]), self.chance.random() < 0.4
        text = item.text.replace(old, self._word("longerword"))
        changes = [(self._row(item), text, None)]
        if self.chance.random() < 0.5:
            actions.edit(changes=changes, ask_again=again, by=None)
        else:
            # From either study, where both have it.
            row = self._row(item.copy if item.copy and item.copy.live and self.chance.random() < 0.5 else item)
            actions.redact(study=row.study, changes=[(row, text, None)], ask_again=again, by=None)
            self.erased |= {word for earlier in item.texts for word in earlier.split()} - set(text.split())
            for release, _, items in self.releases:
                if any(one is item or item in one.members for one in items):
                    release.refresh_from_db()
                    assert release.recalled_at and not release.file
        item.texts.append(text)
        for one in (item, *(group for group in self.model.items if item in group.members)):
            one.texts += ["\n".join(member.text for member in one.members)] if one.members else []
            if again:
                one.asked_from, one.decisions = len(one.texts) - 1, {}

    def retire(self):
        if item := self._pick(one for one in self.model.items[:6] if one.sources):
            (actions.restore if item.retired else actions.retire)(study=self.study, item_ids=[item.pk], by=None)
            item.retired = not item.retired

    # What users read

    def check(self):
        model, first, names = self.model, self.model.first, self.model.column_names()
        live = [item for item in model.items if item.live]
        labels = {item: model.label(item, first) for item in live}
        self._check_export(live, names)
        self._check_report(live, labels, names)
        self._check_release(live, names)
        self.wages.check()
        shares = {item.pk: model.share_of_finds(item) for item in live} if self._has_finds() else {}
        assert label_shares(self.study) == {pk: share for pk, share in shares.items() if share is not None}
        for item in self._asked_about():
            people = {one.person for one in model.counted(item) if one.deals_with(first)}
            assert self._row(item).needs == max(3 - len(people), 0)
        if item := self._pick(self._asked_about()[:4]):
            self._check_page(item, labels[item])

    def _has_finds(self):
        options = (
            option for v in self.model.versions for one, _, had in v.asked if one is self.model.first for option in had
        )
        return any(option.found for option in options)

    def _check_export(self, live, names):
        rows = exported(self.study, self.folder)
        assert [row["text"] for row in rows] == [item.text for item in sorted(live, key=lambda one: one.pk)]
        for row, item in zip(rows, sorted(live, key=lambda one: one.pk), strict=True):
            wanted = {names[one]: study_model.exported(one, self.model.label(item, one)) for one in names}
            assert row["label"] == wanted[names[self.model.first]]
            assert {name: row["labels"].get(name) for name in wanted} == wanted
            assert {one["id"] for one in row["answers"] if one["counted"]} == {o.id for o in self.model.counted(item)}
            values = [value for one in row["answers"] for value in one["values"].values() if isinstance(value, list)]
            for span in (span for value in values for span in value if isinstance(span, dict)):
                assert row["text"][span["start"] : span["end"]] == span["text"]
        written = (self.folder / "export.jsonl").read_text(encoding="utf-8")
        assert [word for word in self.erased if word in written] == []

    def _check_report(self, live, labels, names):
        model, report = self.model, study_report(study=self.study)
        answers = sum(len(model.counted(item)) for item in live)
        assert report["counts"]["answers"] == report["progress"]["answers"] == answers
        assert report["counts"]["skipped"] == sum(len(model.standing(item)) for item in live) - answers
        given = {name: sum(len(model.values(item, one)) for item in live) for one, name in names.items()}
        assert {name: figures["answers"] for name, figures in report["questions"].items()} == given
        self.check_the_round(report["second_round"], names)
        if model.first.kind in LABELLED:
            judged = [label for label in labels.values() if label is not None and not is_doubt(label)]
            assert report["judged"] == len(judged)
            assert report["found"] == (sum(map(is_find, judged)) if self._has_finds() else None)

    def _check_release(self, live, names):
        model = self.model
        crowd = {item: [one for one in model.counted(item) if one.person not in model.private] for item in live}
        public = {item: crowd[item] + self.public_expert_answers(item) for item in live}
        try:
            release = freeze_release(study=self.study)
        except UserError:
            assert not any(public.values())
            return
        _, found, answers = opened(release)
        assert {item.text for item in live if public[item]} <= found.keys() <= {item.text for item in live}
        for item in (item for item in live if item.text in found):
            row = found[item.text]
            for question in (one for one in names if one is model.first or one.kind in LABELLED):
                label = study_model.exported(question, model.label(item, question, public=True))
                column = "label" if question is model.first else f"label.{names[question]}"
                assert row[column] == ("|".join(label) or "[]" if isinstance(label, list) else label)
            given = [one for one in answers if one["item"] == row["id"] and one["answer.status"] == "answered"]
            rounds = [1] * len(crowd[item]) + [2] * len(self.public_expert_answers(item))
            assert [one.get("answer.round", 1) for one in given] == rounds
        people = {one.person for answers in public.values() for one in answers}
        self.releases.append((release, people, [item for item in live if item.text in found]))

    def _check_page(self, item, label):
        page = self.editor.client.get(f"/s/{self.study.slug}/items/{item.pk}/").text
        shown = re.search(r"<dt>(?:Decision|Majority)</dt>\s*<dd>(?:<b>(.*?)</b>)?", page.partition("<h2>Label<")[2])
        words = None if label is None else sorted(option.label for option in label) or ["None of these"]
        assert (shown and shown[1] and sorted(shown[1].split(", "))) == words
        assert [word for word in self.erased if word in page] == []
