"""A day of a field session, with one facilitator's phone going round."""

import json
import re
from decimal import Decimal
from typing import NamedTuple

from django.urls import reverse

from annotation.pay.rates import Rates, change_rates
from annotation.records.withdrawal import withdraw
from fieldstudy.fieldwork.codes import card_holder
from fieldstudy.fieldwork.enrolment import set_revoked
from tests.days.day import Day
from tests.days.facts import TOKEN, Human
from tests.days.handsets import DOWN
from tests.support.field import plan, upload

PIN = "2580"


class Bundle(NamedTuple):
    content: bytes
    records: list
    voices: list
    leavers: list


class FieldDay(Day):
    USUAL = ("work", "sync", "pass_on", "move", "save_bundle", "upload_bundle")
    ODDS = {
        "work": 8,
        "weather": 1.5,
        "sync": 1.5,
        "wait": 0.5,
        "reload": 0.5,
        "put_down": 0.5,
        "enrol": 1,
        "pass_on": 2,
        "move": 4,
        "leave_unconfirmed": 0.5,
        "ask_again": 0.5,
        "look_at_pay": 2,
        "save_bundle": 3,
        "upload_bundle": 2,
        "try_to_clear": 0.7,
        "withdraw_on_phone": 2,
        "withdraw_by_card": 0.7,
        "publish": 0.5,
        "set_status": 0.3,
        "change_item": 0.5,
        "revoke": 0.5,
        "review": 0.5,
        "back_up": 0.3,
        "restore": 1.2,
    }

    def begin(self, people=3, kinds=("annotation",)):
        change_rates(study=self.study, rates=Rates().but(for_attending=100, for_answer=2, for_recording=5), by=None)
        steps = [{"kind": kind, "minutes": 5} for kind in ("consent", *kinds)]
        session = plan(self.study, steps=steps, people=4, phone_count=1, items_each=8, overlap=3)
        self.phone = phone = self._new_phone()
        phone.open(f"{reverse('field-client', args=[session.address])}#{session.ticket}")
        for name in ("pin", "again"):
            phone.fill(f"[name={name}]", PIN)
        phone.press("keep-pin", "begin", *["later"] * len(kinds))
        phone.link = DOWN
        for _ in range(people):
            self.step("enrol")

    @property
    def session(self):
        return self.study.field_sessions.get()

    def enrol(self, record=None):
        if len(self.humans) >= 5:
            return None
        self._desk("people").press("enrol")
        if self.phone.screen != "enrol":
            return None
        card = self.phone.shown.code
        self.phone.press("adult-tap")
        human = Human("", self.phone, card, numbers={self.phone: card})
        self._take_consent(human, record)
        human.uid = next(uid for uid, one in self.phone.shown.state["people"].items() if one["extra"]["code"] == card)
        assert card not in [one.card for one in self.humans], "a card was given out twice"
        self.humans.append(human)
        return human

    def _take_consent(self, human, record=None):
        record, human.publishes = self.chance.random() < 0.9 if record is None else record, self.chance.random() < 0.5
        self.phone.press("allow", *("allow" if given else "refuse" for given in (record, human.publishes)))
        human.refuses_recording = not record
        if not record:
            self.excused_voices |= {gift.voice for gift in self.gifts if gift.human is human}

    def ask_again(self):
        if human := self._open_card():
            self.phone.press("consent-again")
            self._take_consent(human)

    def pass_on(self, to=None):
        self._end_turn()
        if "lock" in self.phone.shown.actions:
            self.phone.press("lock")
        self._find_someone(self.phone, to)

    def leave_unconfirmed(self):
        if self._reach_item(self.phone):
            self.answer(self.phone, confirm=False)
            self.pass_on()

    def move(self, source=None, target=None):
        """Everything that was given to some items under one card, or to all, was really another's."""
        given = [gift.human for gift in self.gifts if gift.stands or gift.skipped]
        source = self._open_card(source or (given and self.chance.choice(given)))
        others = [one for one in self._here() if one is not source]
        if not (source and others):
            return
        phone, everything, target = self.phone, bool(target), target or self.chance.choice(others)
        phone.press("move")
        rows = {at: re.search(r"\d+$", text) for at, text in enumerate(phone.shown.rows)}
        items = {at: self.item_ids[int(found[0])] for at, found in rows.items() if found}
        chosen = {item for item in sorted(set(items.values())) if everything or self.chance.random() < 0.7}
        if not chosen:
            return
        for place in (at for at, item in items.items() if item in chosen):
            phone.tap("main button.text", place)
        phone.press("whose")
        phone.tap(f'[data-person="{target.card}"]')
        done = [gift for gift in self.gifts if gift.values or gift.skipped]
        if chosen & {gift.item for gift in done if gift.human is target}:
            assert phone.screen == "move-warning", "no warning of a move onto items that were answered"
        if phone.screen == "move-warning":
            phone.press("move-anyway")
        for gift in (gift for gift in done if gift.human is source and gift.item in chosen):
            gift.filed_under.append(source)
            gift.human, target.erased = target, False
            if target.refuses_recording:
                self.excused_voices.add(gift.voice)
        self._excuse_voices_erased_before_their_move_was_known()

    def look_at_pay(self, human=None):
        if human := self._open_card(human):
            owed = Decimal(re.search(r"Owed: \S+ ([\d.]+)", self.phone.shown.words)[1])
            self.quoted += [] if human.left else [(self.phone, human, owed)]
            return owed
        return None

    def save_bundle(self):
        phone = self._desk("save")
        stored = phone.stored
        phone.press("save-bundle")
        voices = TOKEN.findall(json.dumps([clip for clip in stored["clips"] if clip["ready"]]))
        named = {record.get("person") for record in stored["outbox"]}
        leavers = [human for human in self.erased_on_phone if human.uid in named]
        self.bundles.append(Bundle(phone.saved_file(), stored["outbox"], voices, leavers))
        phone.press("back")
        return self.bundles[-1]

    def upload_bundle(self, bundle=None):
        if bundle := bundle or (self.bundles and self.chance.choice(self.bundles)):
            uploaded = upload(self.study, bundle.content)
            assert not uploaded.error
            if not self.session.phones.get().phone.revoked:
                for human in bundle.leavers:
                    human.erased = True

    def try_to_clear(self):
        """Returns whether it was allowed. It is not carried out, since the day goes on."""
        phone = self._desk("save")
        standing = phone.shown.standing
        phone.press("clear-phone")
        if allowed := phone.screen == "clear":
            last = self.bundles[-1] if self.bundles else Bundle(b"", [], [], [])
            voices = TOKEN.findall(json.dumps([clip for clip in phone.stored["clips"] if clip["ready"]]))
            # A bundle holds each person's consent, whether or not it had been sent.
            records = [one for one in phone.stored["outbox"] if one["kind"] not in ("person", "consent")]
            assert set(voices) <= set(last.voices), "Clear would destroy a recording"
            assert all(record in last.records for record in records), "Clear would destroy a record"
        assert allowed == (standing != "not_bundled")
        return allowed

    def withdraw_on_phone(self, human=None):
        if human := self._open_card(human):
            self.phone.press("withdraw", "erase")
            human.left = True
            self.erased_on_phone.add(human)

    def withdraw_by_card(self, human=None):
        staying = [one for one in self.humans if not one.left]
        if human := human or (staying and self.chance.choice(staying)):
            withdraw(participant=card_holder(self.study, human.card), by=None)
            self._note_withdrawal_on_server(human)

    def revoke(self):
        holder = self.session.phones.get()
        set_revoked(holder=holder, revoked=not holder.phone.revoked, by=None)

    def _say_about_recording(self, phone, given):
        self.holders[phone].refuses_recording = not given
        return super()._say_about_recording(phone, given)

    def _here(self):
        return [human for human in self.humans if human.uid in self.phone.shown.state["people"]]

    def _end_turn(self):
        self._deliver_late_reply(self.phone)
        if "turn" in self.phone.shown.actions:
            self.phone.press("turn")
        self._notice(self.phone)

    def _desk(self, tab):
        phone = self.phone
        self._end_turn()
        if "facilitator" in phone.shown.actions:
            phone.press("facilitator")
            phone.fill("[name=pin]", PIN)
            phone.press("unlock")
        self._deliver_late_reply(phone)
        phone.press(tab)
        return phone

    def _open_card(self, human=None):
        self._desk("people")
        here = self._here()
        if (human := human or (here and self.chance.choice(here))) and human in here:
            self.phone.tap(f'[data-person="{human.card}"]')
            return human
        return None

    def _find_someone(self, phone, human=None):
        if "lock" in phone.shown.actions:
            phone.press("lock")
        self._deliver_late_reply(phone)
        if phone.screen != "circle" or not self._here():
            return False
        self.holders[phone] = human = human or self.chance.choice(self._here())
        phone.tap(f'[data-person="{human.card}"]')
        return True
