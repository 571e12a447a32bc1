"""Notices, as the server sends them and as a browser with no JavaScript shows them."""

import json

import pytest
from click.testing import CliRunner
from django.core.files.uploadedfile import SimpleUploadedFile

from annotation.answering.commands import commands
from annotation.answering.invites import personal_invite
from annotation.answering.notices import MOST_STANDING, send_notice, take_back_notice
from annotation.api.tokens import make_token
from annotation.models.studies import Status
from annotation.records.withdrawal import withdraw
from mtbias.errors import UserError
from tests.support.fixtures import member
from tests.support.phones import HttpPhone, redesign, wav

PAGE = "/s/village/annotators/notices/"


def test_a_phone_is_told_once_and_again_when_a_notice_is_taken_back(study, phone):
    assert "notices" not in phone.sync(notices="")
    notice = send_notice(study=study, text={"bn": " শুক্রবার টাকা। ", "en": ""}, by=None)
    assert "notices" not in phone.sync(news=True), "A 1.0.0 phone does not ask"
    news = phone.sync(notices="")["notices"]
    assert news["list"] == [{"id": notice.uid, "text": {"bn": "শুক্রবার টাকা।"}, "voice": None, "opened": []}]
    assert "notices" not in phone.sync(notices=news["tag"])
    take_back_notice(notice=notice, by=None)
    assert phone.sync(notices=news["tag"])["notices"] == {"tag": "", "list": []}


def test_the_page_counts_only_those_whose_phone_has_said_so(client, study, phone):
    client.force_login(member(study, "researcher"))
    client.post(PAGE, {"text-en": "Payday is <b>Friday"})
    notice, reader = study.notices.get(), study.participants.get()
    phone.sync(notices="")
    page = client.get(PAGE).text
    assert "&lt;b&gt;Friday" in page and "known to have opened it: 0." in page and reader.code in page
    for _ in range(2):
        phone.queue("notice_opened", notice=notice.uid)
    phone.queue("notice_opened", notice="lost-in-a-restore")
    assert "held" not in phone.sync()
    page = client.get(PAGE).text
    assert "known to have opened it: 1." in page and "No word yet" not in page

    second = HttpPhone(personal_invite(participant=reader).code)
    assert second.sync(notices="")["notices"]["list"][0]["opened"] == [reader.uid]
    withdraw(participant=reader, by=None)
    assert not notice.opened_by.exists()


def test_a_recording_goes_only_to_joined_phones_and_is_erased_when_taken_back(
    client, study, invite, phone, settings, django_capture_on_commit_callbacks
):
    client.force_login(member(study, "researcher"))
    client.post(PAGE, {"audio": SimpleUploadedFile("recording", wav())})
    (sent,) = phone.sync(notices="")["notices"]["list"]
    address, token = f"/j/{invite.code}/voices/{sent['voice']}", {"Authorization": f"Bearer {phone.token}"}
    assert b"".join(client.get(address, headers=token).streaming_content) == wav()
    assert client.get(address).status_code == 404
    with django_capture_on_commit_callbacks(execute=True):
        for _ in range(2):
            client.post(f"{PAGE}{study.notices.get().pk}/take-back/")
    assert client.get(address, headers=token).status_code == 404
    assert not list(settings.MEDIA_ROOT.rglob("*.wav"))
    assert study.audit_entries.filter(action="notice.taken_back").count() == 1


@pytest.mark.parametrize(
    ("notice", "said"),
    [
        ({"text": {"bn": " "}}, "Write the notice, or record it"),
        ({"text": {"fr": "Salut"}}, "no language “fr”"),
        ({"text": {"en": "x" * 1001}}, "at most 1,000"),
        ({"text": {"en": "Listen"}, "recording": b"not sound"}, "cannot play"),
    ],
)
def test_a_notice_that_no_phone_could_show_is_refused(study, notice, said):
    with pytest.raises(UserError, match=said):
        send_notice(study=study, by=None, **notice)
    assert not study.notices.exists()


def test_an_idle_sync_costs_the_same_with_many_notices(study, phone, django_assert_num_queries):
    for number in range(MOST_STANDING):
        send_notice(study=study, text={"en": str(number)}, by=None)
    with pytest.raises(UserError, match="Take back an old one"):
        send_notice(study=study, text={"en": "One more"}, by=None)
    tag = phone.sync(notices="")["notices"]["tag"]
    with django_assert_num_queries(4):
        assert phone.sync(notices=tag) == {"format": 1, "received": [], "status": "open"}


def test_a_command_and_a_program_send_and_take_back(client, study):
    def run(*arguments):
        return CliRunner().invoke(commands, ["notice", "village", *arguments], catch_exceptions=False).output

    run("--take-back", str(json.loads(run("Hello", "--language", "en", "--json"))["number"]))
    api, token = (
        "/api/v1/studies/village/notices",
        make_token(user=member(study, "researcher"), name="notebook", by=None),
    )
    headers = {"Authorization": f"Bearer {token}"}
    sent = client.post(api, {"text": {"bn": "খবর"}}, "application/json", headers=headers).json()
    client.post(f"{api}/{sent['number']}/take-back", headers=headers)
    listed = client.get(api, headers=headers).json()["results"]
    assert [(one["text"], bool(one["taken_back_at"])) for one in listed] == [
        ({"en": "Hello"}, True),
        ({"bn": "খবর"}, True),
    ]


def test_without_javascript_a_notice_shows_once_even_in_a_pause_and_all_can_be_read_again(client, study, invite, item):
    redesign(study, guidelines={"en": "Judge the words, not the speaker."})
    plain = f"{invite.get_absolute_url()}/plain?lang=en"
    client.post(plain, {"action": "agree"})
    notice = send_notice(study=study, text={"en": "We rest on Friday."}, recording=wav(), by=None)
    study.status = Status.PAUSED
    study.save()
    assert "We rest on Friday." in client.get(plain).text
    assert client.get(f"{plain}&hear={notice.uid}")["Content-Type"] == "audio/wav"
    assert "We rest" not in client.post(plain, {"action": "notices", "notice": notice.uid}, follow=True).text
    assert notice.opened_by.count() == 1
    menu = client.get(f"{plain}&stop").text
    for name, words in (("notices", "We rest on Friday."), ("guidelines", "not the speaker")):
        assert f"&amp;{name}" in menu and words in client.get(f"{plain}&{name}").text
