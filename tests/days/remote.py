"""A day of people who were sent a link, and who share and borrow phones."""

from annotation.answering.invites import create_invite, revoke_invite
from tests.days.day import Day
from tests.days.facts import Human
from tests.days.handsets import UP


class RemoteDay(Day):
    USUAL = ("work", "sync", "hand_over")
    ODDS = {
        "work": 8,
        "weather": 2,
        "sync": 3,
        "wait": 1,
        "reload": 1,
        "put_down": 1,
        "reopen": 2,
        "join": 1,
        "hand_over": 2,
        "stop": 1,
        "leave_unconfirmed": 1,
        "borrow": 4,
        "change_consent": 2,
        "erase": 1.5,
        "publish": 2.5,
        "set_status": 0.7,
        "change_item": 1,
        "revoke": 0.5,
        "review": 0.7,
        "withdraw_at_desk": 0.4,
        "back_up": 0.3,
        "restore": 1.2,
    }

    def begin(self):
        for _ in range(2):
            self.step("weather", self.step("join"))

    def join(self):
        if len(self.phones) >= 3:
            return None
        phone = self._new_phone()
        phone.open(create_invite(study=self.study).get_absolute_url())
        phone.invite_url = phone.shown.url
        self._reach_item(phone)
        return phone

    def hand_over(self, phone=None, to=None):
        """`to` is a person, or "new"."""
        phone = self._any_phone(phone)
        if "turn" in phone.shown.actions:
            phone.press("turn")
        self._notice(phone)
        self._find_someone(phone, to)
        return self.holders.get(phone)

    def leave_unconfirmed(self, phone=None):
        phone = self._any_phone(phone)
        if self._reach_item(phone):
            self.answer(phone, confirm=False)
            self.hand_over(phone)

    def stop(self, phone=None):
        phone = self._any_phone(phone)
        if "stop" in phone.shown.actions:
            phone.press("stop")
        return phone.screen == "stop"

    def reopen(self, phone=None):
        """Someone opens the link later. It may be anyone who uses the phone."""
        phone = self._any_phone(phone)
        stopped = self.chance.random() < 0.5 and self.stop(phone)
        shared = len(phone.stored["state"].get("people", ())) > 1
        if phone.open(phone.invite_url, new_tab=not stopped) and shared:
            assert not phone.stored["state"]["current"], "nobody was asked whose turn it is"

    def borrow(self, human=None, phone=None):
        """Someone types their personal code on a phone, perhaps not for the first time."""
        staying = [one for one in self.humans if not one.left]
        coded = [one for one in staying if one.code]
        human = human or (staying and self.chance.choice(coded * 3 + staying))
        if not human or not (human.code or self._fetch_code(human)):
            return
        phone = phone or self.chance.choice([one for one in self.phones if one is not human.home] * 4 + [human.home])
        before, phone.link = phone.link, UP
        self._deliver_late_reply(phone)
        if phone.open(f"/j/{human.code}"):
            self._notice(phone)
            self.holders.pop(phone, None)
            self.undoable.pop(phone, None)
            if phone.screen != "link_closed":
                self.holders[phone] = human
                human.numbers[phone] = phone.stored["state"]["people"][human.uid]["number"]
        phone.link = before

    def _fetch_code(self, human):
        phone = human.home
        if self.holders.get(phone) is not human:
            self.hand_over(phone, human)
        if self.holders.get(phone) is human and self._open_menu(phone):
            before, phone.link = phone.link, UP
            phone.press("personal-code")
            human.code, phone.link = phone.shown.code.replace(" ", ""), before
        return human.code

    def _open_menu(self, phone):
        self._deliver_late_reply(phone)
        if phone.screen.startswith("consent"):
            self._reach_item(phone)
        if self.holders.get(phone) and self.stop(phone):
            phone.press("more")
            self._deliver_late_reply(phone)
        return phone.screen == "more" and phone in self.holders

    def change_consent(self, phone=None, matter=None, given=None):
        phone = self._any_phone(phone)
        if not self._open_menu(phone):
            return
        given = self.chance.random() < 0.6 if given is None else given
        phone.press(matter or self.chance.choice(["publishing", "recording"]))
        if phone.screen == "consent-record":
            self._say_about_recording(phone, given)
        else:
            self.holders[phone].publishes = given
            phone.press("allow" if given else "continue")

    def erase(self, phone=None):
        phone = self._any_phone(phone)
        if not self._open_menu(phone):
            return
        human = self.holders[phone]
        phone.press("withdraw")
        if "erase" in phone.shown.actions:
            phone.press("erase")
            human.left, self.last_to_leave[phone] = True, human.uid
            self.erased_on_phone.add(human)

    def revoke(self, phone=None):
        code = self._any_phone(phone).invite_url.rpartition("/")[2]
        for invite in self.study.invites.filter(code=code):
            revoke_invite(invite=invite, stop_phones=True)

    def _find_someone(self, phone, human=None):
        if phone.screen == "withdrawn":
            phone.press("continue")
        people = phone.stored["state"].get("people", {})
        known = [one for one in self.humans if one.uid in people and not one.left]
        if phone.screen == "who":
            human = human or self.chance.choice(known * 2 + ["new"] * (len(known) < 3))
            phone.press("continue") if human == "new" else phone.tap(f'[data-person="{human.numbers[phone]}"]')
            if human != "new":
                self.holders[phone] = human
                return True
        if "continue" not in phone.shown.actions or phone.screen != "welcome":
            if "back" in phone.shown.actions:
                phone.press("back")
            return False
        phone.press("continue", "continue")
        state = phone.shown.state
        self.humans.append(Human(state["current"], phone, numbers={phone: state["people"][state["current"]]["number"]}))
        self.holders[phone] = self.humans[-1]
        return True
