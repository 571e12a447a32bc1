"""The steps of a second round, for `study_days.Days`."""

from annotation.models.translation import Derivation
from annotation.quality.filters import ItemFilter
from annotation.quality.leaving_out import set_left_out
from annotation.records.withdrawal import withdraw
from annotation.rounds.returning import return_labels, take_back_labels
from annotation.rounds.sending import send_to_experts, sendings_to
from annotation.takeout.taking import take_out
from tests.support.study_model import LABELLED, Copy, Model, is_doubt


class SecondRound:
    """`self.experts` is their study and `self.model.experts` its model, once something has been sent."""

    experts = None

    def round_steps(self):
        return {
            self.send_to_experts: 2,
            self.return_labels: 2,
            self.expert_corrects: 1,
            self.expert_is_left_out_or_declines: 1,
            self.expert_withdraws: 1,
            self.take_out_a_sending: 1,
        }

    def send_to_experts(self):
        if not (items := self._asked_about()):
            return
        word = self.chance.choice(["", self._pick(items).text.split()[1]])
        passing = [item for item in items if word in item.text]
        sent = send_to_experts(study=self.study, wanted=ItemFilter(q=word), labels_per_item=2)
        if self.experts is None:
            self.experts, self.model.experts, self.panel = sent.experts, Model(), []
            self._seat_experts()
        theirs, new = self.model.experts, [item for item in passing if not (item.copy and item.copy.sources)]
        self.experts.refresh_from_db()
        if self.experts.version > len(theirs.versions):
            theirs.questions = list(self.model.questions)
            theirs.publish()
        assert theirs.versions[-1].asked == self.model.versions[-1].asked
        assert (sent.added, sent.already) == (len(new), len(passing) - len(new))
        for item in new:
            pk = Derivation.objects.get(parent=item.pk, to_experts=True).item_id
            if not (item.copy and item.copy.pk == pk):
                item.copy = Copy(pk, item)
            item.copy.sources = {sendings_to(self.experts).first().pk}
        self.experts_answer()

    def _seat_experts(self):
        while len(self.panel) < 3:
            self.panel.append(self._word("expert"))
            self._consent(self.panel[-1], True, self.experts)

    def _copies(self):
        return [item.copy for item in self.model.items if item.copy and item.copy.live]

    def experts_answer(self):
        theirs = self.model.experts
        for copy in self._copies()[: self.chance.randint(2, 4)]:
            for person in self.chance.sample(self.panel, self.chance.randint(1, 2)):
                theirs.answers.append(self._send(copy, person, theirs.versions[-1]))

    def _has_a_round(self):
        """Begins one, and returns its labels, so that what follows has something to change."""
        if self.experts is None:
            self.send_to_experts()
            if self.experts:
                self.return_labels()
        return self.experts is not None

    def return_labels(self):
        if not self._has_a_round():
            return
        if self.chance.random() < 0.1:
            take_back_labels(study=self.study)
            for item in (item for item in self.model.items if item.copy):
                item.copy.returned = False
            return
        questions = self.model.column_names()
        new = [
            copy
            for copy in self._copies()
            if not copy.returned and any(self.model.experts_label(copy.original, one) is not None for one in questions)
        ]
        assert return_labels(study=self.study).items == len(new)
        for copy in new:
            copy.returned = True

    def expert_corrects(self):
        if self._has_a_round():
            self.correct(self.model.experts)

    def expert_is_left_out_or_declines(self):
        if not self._has_a_round():
            return
        person, theirs = self._pick(self.panel), self.model.experts
        if self.chance.random() < 0.5:
            theirs.left_out ^= {person}
            participant = self.experts.participants.get(uid=person)
            set_left_out(participant=participant, left_out=person in theirs.left_out, by=None)
        else:
            theirs.private ^= {person}
            self._consent(person, person not in theirs.private, self.experts)
            self._is_recalled_for(person if person in theirs.private else None)

    def expert_withdraws(self):
        if self._has_a_round():
            person, theirs = self.panel.pop(self.chance.randrange(3)), self.model.experts
            withdraw(participant=self.experts.participants.get(uid=person), by=None)
            theirs.answers = [one for one in theirs.answers if one.person != person]
            self._is_recalled_for(person)
            self._seat_experts()

    def take_out_a_sending(self):
        if self._has_a_round() and self.chance.random() < 0.5 and (sending := self._pick(sendings_to(self.experts))):
            take_out(study=self.experts, kind="sending", number=sending.pk, retire=True)
            for copy in (item.copy for item in self.model.items if item.copy and sending.pk in item.copy.sources):
                copy.sources, copy.returned = set(), False

    def public_expert_answers(self, item):
        theirs = self.model.experts
        return [one for one in theirs.counted(item.copy) if one.person not in theirs.private] if item.copy else []

    def check_the_round(self, figures, names):
        if self.experts is None:
            assert figures is None
            return
        model, copies, wanted = self.model, self._copies(), {}
        live = self.experts.items.filter(retired=False)
        assert dict(live.values_list("pk", "text")) == {copy.pk: copy.original.text for copy in copies}
        for question in (one for one in names if one.kind in LABELLED):
            pairs = [(model.voted(c.original, question), model.experts_label(c.original, question)) for c in copies]
            pairs = [(ours, theirs) for ours, theirs in pairs if theirs is not None]
            both = [ours == theirs for ours, theirs in pairs if ours is not None and not is_doubt(ours)]
            wanted |= {names[question]: (sum(both), len(both), len(pairs) - len(both))} if pairs else {}
        given = {
            one["name"]: (one["agreement"]["count"], one["agreement"]["n"], one["experts_only"])
            for one in figures["questions"]
        }
        assert given == wanted, (given, wanted)
        kept = str([*self.experts.items.values(), *self.experts.items.values("revisions__text", "answers__values")])
        assert [word for word in self.erased if word in kept] == []
