"""The roster: who is on it, who may know, and what withdrawal leaves."""

import json

import pytest
from click.testing import CliRunner
from django.core import serializers
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from annotation.answering.commands import commands
from annotation.answering.invites import create_invite
from annotation.answering.roster import people
from annotation.answering.roster.lists import Listed, read_sent
from annotation.api.tokens import make_token
from annotation.models.studies import AuditEntry
from annotation.quality.report import study_report
from annotation.records.names import names_of
from annotation.records.withdrawal import withdraw
from mtbias.errors import UserError
from tests.support.fixtures import member
from tests.support.phones import HttpPhone
from tests.support.roster import begin, enlist

PAGE = "/s/village/invites/roster/"
TWO = [("রহিমা খাতুন", "রংপুর"), ("Karim Mia", "Khulna")]


def labels(study):
    return list(people.roster_of(study).values_list("label", "group"))


@pytest.fixture
def researcher(client, study):
    client.force_login(member(study, "researcher"))
    return client


@pytest.mark.parametrize(
    "text",
    [
        "name,group\nরহিমা খাতুন,রংপুর\nKarim Mia,Khulna\n",
        "রহিমা খাতুন, রংপুর\nKarim Mia, Khulna",
        "রহিমা খাতুন\tরংপুর\r\nKarim Mia\tKhulna\r\n",
        "ক্রমিক;গ্রাম;নাম;ফোন\n১;রংপুর;রহিমা খাতুন;017\n২;Khulna;Karim Mia;018\n",
        "1,রহিমা খাতুন,রংপুর\n2,Karim Mia,Khulna\n",
    ],
)
def test_a_list_is_read_as_people_write_it(researcher, study, text):
    assert researcher.post(PAGE, {"pasted": text}).status_code == 302
    assert labels(study) == TWO


def test_a_list_with_no_header_loses_nobody_and_a_files_title_is_nobody():
    lines = "Mina Roy\nরহিমা খাতুন, রংপুর\nKarim Mia, Khulna\nসালমা বেগম, রংপুর\nAnjali Das, Khulna\n"
    rows, warnings = read_sent([lines.encode()], name="list.csv", pasted=True)
    assert [(row.label, row.group.strip()) for row in rows[:3]] == [("Mina Roy", ""), *TWO] and not warnings
    rows, warnings = read_sent([lines.replace("Mina Roy", "Our team in March\n").encode()], name="team.csv")
    assert [row.row for row in rows] == [3, 4, 5, 6]
    assert warnings == ["With no header, the labels were read from row 3 on, in column 1."]


def test_an_uploaded_list_is_not_kept_and_a_second_sending_adds_nobody(researcher, study, settings):
    content = "Member,Upazila,Phone\nরহিমা খাতুন,রংপুর,x\nKarim Mia,Khulna,y\n".encode("utf-16")
    refused = researcher.post(PAGE, {"file": SimpleUploadedFile("team.csv", content)})
    assert "Say which column holds the labels" in refused.text
    for _ in range(2):
        columns = {"label_column": "member", "group_column": "upazila"}
        reply = researcher.post(PAGE, {"file": SimpleUploadedFile("team.csv", content), **columns}, follow=True)
    assert "People added: 0. Already on the roster: 2." in reply.text
    assert labels(study) == TWO
    assert not [path for path in settings.UTHAN_CACHE.parent.rglob("*") if path.is_file() and path.stat().st_size]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("name,group\nRina,A\n,B\n", "Row 3 has no label"),
        ("name,group\nRina,A\nMina,A\n rina ,a\n", "Rows 2 and 4 have the same label and group"),
        (f"name\n{'x' * 151}\n", "Row 2: a label or a group has at most 150"),
        ("name,group\n", "nobody in it"),
    ],
)
def test_a_bad_list_adds_nobody(study, text, said):
    with pytest.raises(UserError, match=said):
        people.add_to_roster(study=study, rows=read_sent([text.encode()], name="list.csv").rows, by=None)
    assert not study.participants.exists()


def test_the_old_list_doubles_nobody_after_a_correction_and_namesakes_are_two_people(study):
    (rina,) = enlist(study, ("Rnia", ""))
    people.correct_listing(participant=rina, label="Rina", group="", by=None)
    for rows in ([Listed(1, "Rnia")], [Listed(1, "RINA", "Rangpur")], [Listed(1, "Rina")]):
        assert people.add_to_roster(study=study, rows=rows, by=None).known == 1
    listing = people.add_to_roster(
        study=study, rows=[Listed(1, "Rina", "Khulna"), Listed(2, "Rina", "Rangpur")], by=None
    )
    assert (listing.known, listing.namesakes) == (1, [1])
    assert labels(study) == [("Rina", "Rangpur"), ("Rina", "Khulna")]
    with pytest.raises(UserError, match=f"{rina.code} has this label"):
        people.correct_listing(participant=listing.added[0], label="rina", group="Rangpur", by=None)


def test_only_someone_who_has_agreed_takes_part(researcher, study, item):
    rahima, karim = enlist(study, *TWO)
    researcher.get(f"/j/{karim.link_code}")
    begin(rahima)
    assert list(study.participants.begun()) == [rahima]
    page = researcher.get("/s/village/annotators/").text
    assert "Taking part: 1." in page and "Not begun: 1" in page and "Karim" not in page
    assert "Karim Mia" in researcher.get("/s/village/annotators/?show=unbegun").text


def test_a_lost_card_is_replaced_and_the_work_stays_theirs(researcher, study, item):
    (rahima,) = enlist(study, TWO[0])
    lost = begin(rahima)
    researcher.post(f"{PAGE}{rahima.pk}/new-link/")
    assert HttpPhone(rahima.link_code).post()[0] == 403
    assert lost.sync(pack=5)["order"] == [item.pk]

    researcher.post(f"{PAGE}{rahima.pk}/new-link/", {"stop_phones": ""})
    assert lost.sync()["status"] == "revoked"
    new = HttpPhone(people.roster_of(study).get().link_code)
    new.person = new.sync()["resumed"]["uid"]
    new.queue("withdrawal")
    assert new.sync(news=True)["withdrawn"] == [rahima.uid]


def test_only_an_unused_link_is_taken_off(researcher, study):
    rahima, karim = enlist(study, *TWO)
    begin(rahima)
    reply = researcher.post(f"{PAGE}remove/", {"person": [rahima.pk, karim.pk]}, follow=True)
    assert "Taken off the roster: 1." in reply.text and "has been used stay" in reply.text
    assert labels(study) == TWO[:1]
    assert researcher.get(f"/j/{karim.link_code}").status_code == 404


def test_a_card_holds_its_own_link_and_a_label_stays_text(researcher, study):
    odd, karim = enlist(study, ("<b>=1+1", ""), TWO[1])
    cards = researcher.get(f"{PAGE}cards/").text
    assert "&lt;b&gt;=1+1" in cards and cards.count("data-card=") == 2
    one = researcher.post(f"{PAGE}cards/", {"person": karim.pk}, follow=True).text
    assert f"/j/{karim.link_code}" in one and odd.link_code not in one


def test_a_correction_from_an_old_page_is_refused(researcher, study):
    (rahima,) = enlist(study, TWO[0])
    seen = researcher.get(f"{PAGE}{rahima.pk}/").text.split('name="seen" value="')[1].split('"')[0]
    assert researcher.post(f"{PAGE}{rahima.pk}/", {"seen": seen, "label": "Rahima"}).status_code == 302
    assert researcher.post(f"{PAGE}{rahima.pk}/", {"seen": seen, "label": "Other"}).status_code == 400
    assert labels(study) == [("Rahima", "")]


@pytest.fixture
def known(study, item):
    """One person from the roster and one from an invite with a note, who have both answered."""
    (karim,) = enlist(study, ("Karmi Mia", "Khulna"))
    people.correct_listing(participant=karim, label="Karim Mia", group="Khulna", by=None)
    walk_in = HttpPhone(create_invite(study=study, note="Salma's college").code)
    walk_in.enrol()
    for phone in (begin(karim), walk_in):
        phone.answer(item, biased="yes")
        phone.sync()
    return karim, study.participants.get(uid=walk_in.person)


def tells(text):
    return [word for word in ("Karim", "Karmi", "Khulna", "Salma") if word in text]


def test_only_owners_and_researchers_see_who_someone_is(researcher, study, known):
    viewer = Client()
    viewer.force_login(member(study, "viewer"))
    pages = ["annotators/", "annotators/?by=day", *(f"annotators/{person.pk}/" for person in known)]
    assert tells("".join(researcher.get(f"/s/village/{page}").text for page in pages)) == ["Karim", "Khulna", "Salma"]
    assert not tells("".join(viewer.get(f"/s/village/{page}").text for page in pages))
    assert not tells(repr([names_of(study, role=role) for role in ("facilitator", None)]))
    assert not tells(researcher.get(f"/j/{known[0].link_code}").text)


def test_no_export_report_or_audit_entry_holds_a_label(study, known, tmp_path):
    from annotation.exchange.exporting.writing import export_study
    from annotation.reporting.page import report_page

    export_study(study=study, rows="answers", path=tmp_path / "all.jsonl")
    exported = (tmp_path / "all.jsonl").read_text()
    assert known[0].code in exported
    report = report_page(study=study, language="en") + json.dumps(study_report(study=study), default=str)
    assert not tells(exported + report + serializers.serialize("json", AuditEntry.objects.all()))


def test_withdrawal_erases_the_label_its_earlier_spelling_and_a_note_that_was_theirs_alone(study, known):
    shared = create_invite(study=study, note="Rangpur college")
    phones = [HttpPhone(shared.code) for _ in range(2)]
    for phone in phones:
        phone.enrol()
        phone.sync()
    for person in (*known, study.participants.get(uid=phones[0].person)):
        withdraw(participant=person, by=None)
    assert not tells(serializers.serialize("json", [*study.participants.all(), *study.invites.all()]))
    assert [name.note for name in names_of(study, role="owner").values() if name.note] == ["Rangpur college"]
    with pytest.raises(UserError, match="not on the roster"):
        people.correct_listing(participant=known[0], label="Karim", group="", by=None)


def test_without_javascript_a_listed_person_is_told_before_agreeing(client, study, item):
    (karim,) = enlist(study, TWO[1])
    page = client.get(f"/j/{karim.link_code}/plain?start&lang=en", follow=True)
    assert "the team knows which answers are yours" in page.text
    assert not study.participants.begun().exists()
    turn = page.text.split('name="turn" value="')[1].split('"')[0]
    client.post(f"/j/{karim.link_code}/plain?lang=en", {"action": "agree", "turn": turn})
    assert study.participants.begun().get().uid == karim.uid
    anyone = Client().get(f"{create_invite(study=study).get_absolute_url()}/plain?lang=en")
    assert "do you agree" in anyone.text and "the team knows" not in anyone.text


def test_the_command_adds_corrects_and_replaces(study, tmp_path):
    def run(*arguments):
        result = CliRunner().invoke(commands, ["roster", *arguments], catch_exceptions=False)
        return result.output

    (tmp_path / "team.csv").write_text("name,group\nRina,A\nMina,B\n")
    rina, mina = json.loads(run("add", "village", str(tmp_path / "team.csv"), "--json"))["people"]
    run("correct", "village", rina["code"], "--group", "C")
    run("remove", "village", mina["code"])
    path = json.loads(run("new-link", "village", rina["code"], "--json"))["path"]
    assert path != rina["path"]
    assert run("list", "village") == f"{rina['code']}\tRina\tC\t{path}\n"


def test_a_program_keeps_the_roster_and_a_viewers_cannot_read_it(client, study):
    def call(role, path, body=None):
        headers = {"Authorization": f"Bearer {tokens[role]}"}
        method = "GET" if body is None else "POST"
        return client.generic(
            method, f"/api/v1/studies/village/{path}", json.dumps(body), "application/json", headers=headers
        )

    tokens = {role: make_token(user=member(study, role), name="notebook", by=None) for role in ("researcher", "viewer")}
    assert call("researcher", "roster", {"people": [{"label": "Karmi"}]}).json() == {"added": 1, "already_there": 0}
    (listed,) = call("researcher", "roster").json()["results"]
    corrected = call("researcher", f"roster/{listed['number']}/correct", {"label": "Karim", "group": "Khulna"}).json()
    assert (corrected["label"], corrected["begun"], corrected["path"]) == ("Karim", False, listed["path"])
    assert call("researcher", f"roster/{listed['number']}/new-link", {}).json()["path"] != listed["path"]
    assert call("viewer", "roster").status_code == 403
    assert call("viewer", "annotators").json()["results"] == []
    begin(people.roster_of(study).get())
    assert listed["code"] in (annotators := call("researcher", "annotators").text) and not tells(annotators)
