import re
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from annotation.answering.invites import create_invite, revoke_invite
from annotation.design.phrases import local_digits
from annotation.models.studies import Role
from annotation.web.throttle import WRONG_CODES
from tests.support.fixtures import member
from tests.support.phones import HttpPhone

HTML = {"Accept": "text/html"}


def joins(invite):
    return HttpPhone(invite.code).post()[0] == 200


@pytest.mark.parametrize("language", ["bn", "en", "hi", "ar"])
def test_a_code_may_be_typed_in_any_digits_and_grouping(client, invite, language):
    typed = local_digits(invite.grouped_code, language)
    assert client.get("/j/", {"code": typed}).url == invite.get_absolute_url()
    assert client.get(f"/j/{typed.replace(' ', '-')}/").url == invite.get_absolute_url()


def test_a_pasted_link_does_for_its_code(client, invite):
    pasted = f"http://192.168.1.5:8000{invite.get_absolute_url()}?lang=en"
    assert client.get("/j/", {"code": pasted}).url == invite.get_absolute_url()


def test_a_limit_counts_phones_that_join_and_not_pages_that_are_opened(client, study):
    invite = create_invite(study=study, limit=1)
    assert [client.get(invite.get_absolute_url()).status_code for _ in range(3)] == [200] * 3
    first = HttpPhone(invite.code)
    first.sync(lose_reply=True)
    first.sync()
    assert not joins(invite)
    assert study.phones.count() == 1


def test_an_ended_invite_lets_nobody_in(study, invite):
    study.invites.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert not joins(invite)


def test_revoking_keeps_new_phones_out_and_stopping_holds_what_the_old_ones_send(study, invite, phone, items):
    revoke_invite(invite=invite)
    assert not joins(invite)
    assert len(phone.sync(pack=2)["order"]) == 2

    revoke_invite(invite=invite, stop_phones=True)
    phone.answer(items[0], biased="no")
    reply = phone.sync(pack=2)
    assert (reply["status"], phone.items, phone.outbox) == ("revoked", [], [])
    assert (study.answers.count(), study.held_records.count()) == (0, 1)


def test_wrong_codes_are_slowed_but_a_joined_phone_still_syncs(client, invite, phone, item):
    assert client.get("/j/111", headers=HTML).status_code == 404
    for _ in range(WRONG_CODES.burst + 5):
        WRONG_CODES.spend("127.0.0.1")
    for path in ("", "/kit", "/plain", "/manifest"):
        response = client.get(invite.get_absolute_url() + path, headers=HTML)
        assert (response.status_code, int(response["Retry-After"]) > 0) == (429, True)
    assert HttpPhone(invite.code).post()[0] == 429
    phone.answer(item, biased="no")
    phone.sync()
    assert phone.outbox == []


def test_a_personal_code_resumes_the_person_but_cannot_erase_them(study, phone, items):
    phone.answer(items[0], biased="no")
    code = phone.sync(code_for=phone.person)["personal_code"]["code"]
    other = HttpPhone(code)
    other.person = other.sync()["resumed"]["uid"]
    other.answer(items[1], biased="yes")
    other.sync(pack=30)
    assert study.participants.get().answers.count() == 2
    assert {item["id"] for item in other.items} == {item.pk for item in items[2:]}

    other.queue("withdrawal")
    other.sync()
    assert study.answers.count() == 2

    phone.queue("withdrawal")
    phone.sync()
    assert study.answers.count() == 0
    assert other.sync(news=True)["withdrawn"] == [phone.person]
    assert HttpPhone(code).post()[0] == 403


def test_a_researcher_makes_shows_and_revokes_an_invite(client, study):
    client.force_login(member(study, Role.RESEARCHER))
    address = reverse("invites", args=[study.slug])
    assert "must end in the future" in client.post(address, {"last_day": "2020-01-01"}).text

    shown = client.post(address, {"note": "<b>রহিমার দল</b>", "limit": "5", "last_day": "9999-12-31"}, follow=True).text
    invite = study.invites.get()
    assert f"http://testserver/j/{invite.code}" in shown
    assert "&lt;b&gt;রহিমার দল" in shown
    assert re.search(r'<img src="data:image/svg\+xml', shown)
    assert "0 / 5" in client.get(address).text

    client.post(reverse("revoke-invite", args=[study.slug, invite.pk]))
    assert not joins(invite)


@pytest.mark.parametrize("role", [Role.VIEWER, Role.FACILITATOR])
def test_only_researchers_see_codes(client, study, invite, role):
    client.force_login(member(study, role))
    assert client.get(reverse("invites", args=[study.slug])).status_code == 403
    assert client.get(reverse("invite", args=[study.slug, invite.pk])).status_code == 403


def test_the_command_gives_a_code_and_its_path(home):
    home.json("study", "create", "village")
    made = home.json("invite", "village", "--limit", "3", "--days", "7")
    assert made == {"code": made["code"], "path": f"/j/{made['code']}"}
    refused = home.run("invite", "village", "--limit", "0")
    assert refused.returncode != 0
    assert len(refused.stderr.splitlines()) == 1
