"""Work by day and by week, and who has gone quiet."""

from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from annotation.models.studies import Status
from annotation.quality import activity
from annotation.studies.creating import create_study
from annotation.studies.managing import change_settings
from tests.support.fixtures import add_texts, member
from tests.support.roster import begin, enlist

PAGE = "/s/village/annotators/"
# A Wednesday. Dhaka is six hours ahead.
NOW = datetime(2026, 3, 11, 6, tzinfo=UTC)


@pytest.fixture
def team(client, study, monkeypatch, settings):
    settings.TIME_ZONE = "Asia/Dhaka"
    items = add_texts(study)
    rina, mina, _ = enlist(study, ("Rina", "Rangpur"), ("Mina", "Khulna"), ("Tina", "Khulna"))
    for person, arrivals in ((rina, ["03-08T17:59", "03-08T18:00", "03-11T05:00"]), (mina, ["03-07T12:00"])):
        phone = begin(person)
        for item, arrival in zip(items, arrivals, strict=False):
            # The phone's own clock says 1970.
            record = phone.answer(item, biased="yes")
            record["at"] = 1000
            phone.sync()
            study.answers.filter(record_id=record["id"]).update(received_at=f"2026-{arrival}Z")
    phone.queue("answer", item=items[-1].pk, version=1, status="skipped")
    phone.sync()
    study.answers.filter(status="skipped").update(received_at="2026-03-07T12:01Z")
    monkeypatch.setattr(timezone, "now", lambda: NOW)
    client.force_login(member(study, "researcher"))
    return rina, mina


def work(reply):
    return {row["name"].label: [count for _, count in row["work"]] for row in reply.context["page"]}


def test_work_counts_on_the_servers_day_of_arrival(client, team):
    days = client.get(f"{PAGE}?by=day")
    assert days.context["periods"][0] == "Thu 5 Mar"
    assert work(days) == {"Rina": [0, 0, 0, 1, 1, 0, 1], "Mina": [0, 0, 1, 0, 0, 0, 0]}
    assert "the day that it reached the server (Asia/Dhaka)" in days.text
    weeks = client.get(f"{PAGE}?by=week")
    assert weeks.context["together"][-2:] == [("2 Mar – 8 Mar", 2), ("9 Mar – 15 Mar", 2)]
    assert client.get(f"{PAGE}?by=day&back=1").context["periods"][-1] == "Wed 4 Mar"
    assert work(client.get(f"{PAGE}?by=week&group={team[1].pk}")) == {"Mina": [0, 0, 0, 0, 0, 1, 0]}


def test_quiet_is_only_of_those_who_could_be_working(client, study, team, monkeypatch):
    def quiet():
        return [row["name"].label for row in client.get(f"{PAGE}?show=quiet").context["page"]]

    assert quiet() == ["Mina"]
    monkeypatch.setattr(timezone, "now", lambda: NOW + timedelta(days=activity.QUIET_DAYS))
    assert sorted(quiet()) == ["Mina", "Rina"]
    study.participants.filter(label="Rina").update(excluded=True)
    assert quiet() == ["Mina"]
    study.status = Status.PAUSED
    study.save()
    assert quiet() == []


def test_someone_who_waits_to_be_let_in_has_not_gone_quiet(client, db, monkeypatch):
    study = create_study(slug="village", template="bias-check")
    change_settings(study=study, by=None, pass_mark=4)
    waiting, _ = (begin(person) for person in enlist(study, ("Rina", ""), ("Mina", "")))
    for _ in range(2):
        waiting.queue("practice", version=1, mark=4, answers=["no"] * 4)
    waiting.sync()
    study.participants.update(joined_at=NOW - timedelta(days=9))
    monkeypatch.setattr(timezone, "now", lambda: NOW)
    client.force_login(member(study, "researcher"))

    assert [row["name"].label for row in client.get(f"{PAGE}?show=quiet").context["page"]] == ["Mina"]


def test_more_people_cost_no_more_queries(client, study, team):
    def queries():
        client.get(f"{PAGE}?by=day")
        with CaptureQueriesContext(connection) as made:
            client.get(f"{PAGE}?by=day")
        return len(made)

    before = queries()
    for person in enlist(study, *((f"Person {number}", "") for number in range(10))):
        begin(person)
    assert queries() == before
