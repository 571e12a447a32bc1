"""A day of a study: what researchers do, and what anyone does with a phone in their hand."""

import itertools
import json
import random
import re

from django.conf import settings

from annotation.design.parts import check_design
from annotation.held.resolving import accept
from annotation.items.editing import edit_item
from annotation.items.retiring import retire
from annotation.models.studies import Study
from annotation.records.withdrawal import withdraw
from annotation.studies.creating import create_study, publish_design
from fieldstudy.operations.backup import back_up
from fieldstudy.operations.restore import restore
from mtbias.errors import UserError
from tests.days import checks
from tests.days.facts import Gift
from tests.days.handsets import DOWN, FLAKY, THIN, UP, Handset
from tests.support.fixtures import add_texts
from tests.support.phones import numbered_texts

_YES_NO = [{"value": value, "label": {"en": value}} for value in ("yes", "no")]
_AFTER_YES = {"when": {"question": "biased", "values": ["yes"]}}
_BIASED, _HERE = (
    {"name": one, "prompt": {"en": one}, "type": "choice", "options": _YES_NO} for one in ("biased", "here")
)
_OWN = {"name": "own", "prompt": {"en": "own"}, "type": "text"}
CHOICE_FIRST, WORDS_FIRST = [_BIASED, _OWN | _AFTER_YES, _HERE | _AFTER_YES], [_OWN, _BIASED]


class Day:
    """Each public method is one step, and notes what really happened. What it is not told, it leaves to chance."""

    def __init__(self, node, seed=0, questions=None, items=20):
        self.node, self.seed, self.chance = node, seed, random.Random(seed)
        self.counter = itertools.count(1)
        self.questions = questions or self.chance.choice([CHOICE_FIRST, WORDS_FIRST])
        self.terms = "Will you take part?"
        study = create_study(slug="village", template="blank", design=self._design())
        Study.objects.update(seed=seed)
        self.item_ids = [item.pk for item in add_texts(self.study, numbered_texts(items))]
        self.phones, self.humans, self.gifts, self.bundles, self.story = [], [], [], [], []
        self.holders, self.undoable, self.last_to_leave = {}, {}, {}
        self.excused_voices, self.erased_on_phone, self.old_texts = set(), set(), []
        self.unaware = set()
        """Phones that have yet to sync since a restore."""
        self.just_synced, self.quoted = set(), []
        self.backup, self.restores, self.slug = None, 0, study.slug

    @property
    def study(self):
        return Study.objects.get()

    def _design(self):
        consent = {"take_part": {"en": self.terms}, "record": {"en": "Record?"}, "publish": {"en": "Publish?"}}
        welcome = {"en": f"Welcome {next(self.counter)}"}
        parts = {"languages": ["en"], "welcome": welcome, "consent": consent, "questions": self.questions}
        return check_design({"format": 1} | parts)

    def step(self, name, *details, **named):
        self.story.append(name)
        self.just_synced, self.quoted = set(), []
        result = getattr(self, name)(*details, **named)
        for phone in self.phones:
            self._notice(phone)
        if faults := self.faults():
            raise AssertionError(f"{faults[0]}\nseed {self.seed}, after {' '.join(self.story)}")
        return result

    def faults(self):
        server = checks.Server()
        return [fault for check in checks.CHECKS for fault in check(self, server)]

    def is_home(self, phone, server):
        """Whether all that was done on it has been accepted."""
        stored = phone.stored
        return bool(stored["state"]) and not (stored["outbox"] or server.held or phone in self.unaware)

    def close(self):
        for phone in self.phones:
            phone.discard()

    def _new_phone(self):
        self.phones.append(Handset(self.node, f"{self.seed}-{len(self.phones)}", self.chance))
        return self.phones[-1]

    def _any_phone(self, phone):
        return phone or self.chance.choice(self.phones)

    # The link

    def weather(self, phone=None, link=None):
        self._any_phone(phone).link = link or self.chance.choice([UP, DOWN, FLAKY, THIN])

    def wait(self, phone=None):
        self._any_phone(phone).do("wait", milliseconds=9000)

    def sync(self, phone=None):
        """A moment of good signal."""
        phone = self._any_phone(phone)
        if not phone.stored["state"]:
            return
        before, phone.link = phone.link, THIN if phone.link == THIN else UP
        phone.requests.clear()
        phone.do("signal")
        phone.link = before
        if any(b'"news":true' in sent and b'"received"' in reply for _, sent, reply in phone.requests):
            self.unaware.discard(phone)
            self.just_synced.add(phone)

    # The researcher

    def publish(self, reword=None):
        if self.chance.random() < 0.6 if reword is None else reword:
            self.terms += " Truly?"
        publish_design(study=self.study, design=self._design())

    def set_status(self, status=None):
        was_open = self.study.status == "open"
        Study.objects.update(status=status or (self.chance.choice(["closed", "paused"]) if was_open else "open"))

    def change_item(self, how=None):
        """The one on somebody's screen, where there is one."""
        showing = [self._item_on(phone) for phone in self.phones if phone.screen == "item"]
        number = self.item_ids.index(showing[0]) if showing else self.chance.randrange(len(self.item_ids))
        item = self.study.items.get(pk=self.item_ids[number])
        shown_before = item.text
        if (how or self.chance.choice(["edit", "retire"])) == "retire":
            retire(study=self.study, item_ids=[item.pk], by=None)
        else:
            edit_item(item=item, text=f"বদল {next(self.counter)}, {number}", by=None)
        self.old_texts.append(json.dumps(shown_before, ensure_ascii=False))

    def review(self):
        for held in self.study.held_records.filter(resolution="").order_by("pk"):
            try:
                accept(held=held, by=None)
            except UserError:
                continue
        self._excuse_voices_erased_before_their_move_was_known()

    def withdraw_at_desk(self, human=None):
        known = set(self.study.participants.values_list("uid", flat=True))
        staying = [one for one in self.humans if not one.left and one.uid in known]
        if human := human or (staying and self.chance.choice(staying)):
            withdraw(participant=self.study.participants.get(uid=human.uid), by=None)
            self._note_withdrawal_on_server(human)

    def _note_withdrawal_on_server(self, human):
        human.left = True
        human.erased = not any(gift.filed_under for gift in self.gifts if gift.human is human)
        self._excuse_voices_erased_before_their_move_was_known()

    def _excuse_voices_erased_before_their_move_was_known(self):
        server = checks.Server()
        for gift in self.gifts:
            unawares = any(one.left and one not in self.erased_on_phone for one in gift.filed_under)
            if unawares and gift.voice and not checks.voice_is_somewhere(self, server, gift):
                self.excused_voices.add(gift.voice)

    def back_up(self):
        self.backup = back_up(path=settings.UTHAN_HOME / "backup.zip").path

    def restore(self):
        if not self.backup:
            return self.back_up()
        restore(path=self.backup, replace=True)
        self.restores += 1
        self.unaware, self.old_texts = set(self.phones), []
        self.terms = self.study.design.consent.take_part["en"]
        server = checks.Server()
        for gift in self.gifts:
            # An ordinary phone keeps no answer that has its receipt, and no phone keeps such a recording.
            gift.excused |= not gift.phone.stored["extra"]
            if gift.voice and not checks.voice_is_somewhere(self, server, gift):
                self.excused_voices.add(gift.voice)

    # Whoever holds a phone

    def work(self, phone=None, taps=None):
        phone = self._any_phone(phone)
        for _ in range(taps or self.chance.randint(1, 5)):
            if self._reach_item(phone):
                ways = [self.answer] * 10 + [self.skip, self.undo]
                self.chance.choice(ways)(phone)

    def answer(self, phone, choice=None, speak=None, confirm=True):
        if not self._reach_item(phone):
            return None
        question = phone.shown.heading
        if question != "own":
            gift = self._gift_on(phone)
            gift.values[question] = choice or self.chance.choice(["yes", "yes", "no"])
            phone.tap(f'[data-answer="{gift.values[question]}"]')
            return self._notice(phone, gift)
        agrees = speak or self.chance.random() < 0.9
        speak = "play" in phone.shown.actions or (self.chance.random() < 0.6 if speak is None else speak)
        asking = (phone.screen, phone.shown.item, question)
        if speak:
            phone.press("record")
            speak = phone.screen != "consent-record" or self._say_about_recording(phone, agrees)
        tokens = [f"words-{next(self.counter)}-", *[f"voice-{next(self.counter)}-"] * speak]
        if asking != (phone.screen, phone.shown.item, phone.shown.heading):
            return None
        gift = self._gift_on(phone)
        gift.tokens.update(tokens)
        if not speak and "play" in phone.shown.actions:
            return self.skip(phone)
        # A reply that comes between two taps may take the screen away, which is for other steps to try.
        before, phone.link = phone.link, DOWN
        phone.fill("textarea", tokens[0])
        if speak and asking == (phone.screen, phone.shown.item, phone.shown.heading):
            phone.do("record", sound="OggS" + tokens[1])
        else:
            tokens = tokens[:1]
        phone.link = before
        gift.values["own"] = tuple(tokens)
        if gift.human.ever_refused and len(gift.human.numbers) > 1:
            self.excused_voices.add(gift.voice)
        if confirm and phone.screen == "item":
            phone.press("done")
        return self._notice(phone, gift)

    def skip(self, phone):
        gift = self._gift_on(phone)
        # Words that were left in the box while consent was asked again go with the question that is skipped.
        gift.values.pop(phone.shown.heading, None)
        gift.skipped = not gift.values
        phone.press("skip")
        return self._notice(phone, gift)

    def undo(self, phone):
        if "undo" not in phone.shown.actions:
            return
        begun = [gift for gift in self.gifts if gift.phone is phone and gift.open and gift.values]
        gift = begun[0] if begun else self.undoable.pop(phone, None)
        assert gift, "undo is live, and this person has done nothing in this turn"
        self._deliver_late_reply(phone)
        if not gift.open and not phone.shown.state["people"].get(gift.human.uid, {}).get("last"):
            return
        if begun and not gift.open:
            return
        gift.values.popitem() if begun else gift.values.clear()
        gift.open, gift.skipped = True, False
        phone.press("undo")

    def reload(self, phone=None):
        phone = self._any_phone(phone)
        if phone.stored["state"]:
            phone.open()

    def put_down(self, phone=None):
        """The screen goes dark, and is woken."""
        phone = self._any_phone(phone)
        for hidden in (True, False):
            phone.do("hide", hidden=hidden)

    def _say_about_recording(self, phone, given):
        human = self.holders[phone]
        phone.press("allow" if given else "continue")
        if not given:
            human.ever_refused = True
            self.excused_voices |= {gift.voice for gift in self.gifts if gift.human is human}
        return given

    def _deliver_late_reply(self, phone):
        while phone.shown.late:
            phone.do("wait", milliseconds=0)
        self._notice(phone)

    def _item_on(self, phone):
        return self.item_ids[int(re.search(r"\d+$", phone.shown.item)[0])]

    def _gift_on(self, phone):
        human, item = self.holders[phone], self._item_on(phone)
        theirs = [gift for gift in self.gifts if (gift.human, gift.phone, gift.item) == (human, phone, item)]
        assert not any(not gift.open and (gift.values or gift.skipped) for gift in theirs), "asked again"
        if not theirs:
            self.gifts.append(Gift(human, phone, item))
        gift = theirs[0] if theirs else self.gifts[-1]
        gift.open = True
        return gift

    def _notice(self, phone, latest=None):
        """Takes note of an item that the phone has moved on from, and of a turn that it has ended."""
        state = getattr(phone.shown, "state", None) or {"people": {}, "current": None}
        for gift in (gift for gift in self.gifts if gift.phone is phone and gift.open):
            draft = state["people"].get(gift.human.uid, {}).get("draft")
            if not (draft and draft["item"] == gift.item and state["current"] == gift.human.uid):
                gift.open = False
                self.undoable[phone] = gift
        if not state["current"]:
            self.holders.pop(phone, None)
            self.undoable.pop(phone, None)
        return latest

    def _reach_item(self, phone):
        """Goes through whatever lies before the next question. Returns whether there is one."""
        for _ in range(10):
            self._notice(phone)
            human, screen = self.holders.get(phone), phone.screen
            if screen == "item" and human:
                return True
            if screen == "consent" and human:
                phone.press("continue")
            elif screen == "consent-publish" and not phone.shown.state["current"]:
                phone.press("continue")  # They were withdrawn while it was on the screen.
            elif screen == "consent-publish":
                human.publishes = self.chance.random() < 0.5
                phone.press("allow" if human.publishes else "continue")
            elif screen in ("stop", "more", "personal-code", "withdraw"):
                phone.press("back")
            elif human or not self._find_someone(phone):
                break
        return False

    def _find_someone(self, phone):
        raise NotImplementedError
