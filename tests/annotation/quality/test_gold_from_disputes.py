"""A settled dispute as gold, and gold beside the random sample."""

import pytest

from annotation.mending.actions import set_gold
from annotation.quality.decisions import decide
from annotation.quality.report import study_report
from annotation.studies.managing import change_settings
from tests.support.crowds import give_all
from tests.support.fixtures import add_texts
from tests.support.phones import numbered_texts, redesign


@pytest.fixture
def dispute(client, admin, study, item):
    client.force_login(admin)
    give_all(study, [(item, "a", "yes"), (item, "b", "no")])
    return item


def scores(study):
    rows = {row["annotator"]: row for row in study_report(study=study)["annotators"]}
    found = {person.uid: rows[person.code] for person in study.participants.all()}
    return {uid: (row["gold"]["count"], row["gold"]["n"], row["gold_unscored"]) for uid, row in found.items()}


def test_a_dispute_becomes_gold_and_those_who_made_it_are_not_scored(client, study, dispute):
    form = {"value": "yes", "note": "It puts girls down.", "gold": "on", "queue": ""}
    assert "It is gold." in client.post(f"/s/village/items/{dispute.pk}/decide/", form, follow=True).text
    give_all(study, [(dispute, "c", "yes")])
    assert scores(study) == {"a": (0, 0, 1), "b": (0, 0, 1), "c": (1, 1, 0)}
    assert "are not scored on it" in client.get(f"/s/village/items/{dispute.pk}/").text
    person = study.participants.get(uid="b")
    assert "Not in their gold score: 1" in client.get(f"/s/village/annotators/{person.pk}/").text


def test_the_items_page_offers_the_decision_and_its_note(client, study, dispute):
    decide(item=dispute, value="no", note="Only a question.", by=None)
    address = f"/s/village/items/{dispute.pk}/change/?decided"
    assert address in client.get(f"/s/village/items/{dispute.pk}/").text
    form = client.get(address).context["forms"]["set_gold"]
    given = {field.name: field.value() for field in form}
    assert given == {"gold": "no", "explanation": "Only a question."}
    assert "<b>Explanation:</b>" in client.post(address, given | {"set_gold": ""}, follow=True).text


@pytest.mark.parametrize(("value", "gold"), [("", ""), ("no", ""), ("yes", "yes")])
def test_gold_goes_with_the_decision_that_it_was(study, dispute, value, gold):
    decide(item=dispute, value="yes", by=None)
    set_gold(study=study, item_ids=[dispute.pk], value="yes", by=None)
    decide(item=dispute, value=value, by=None)
    assert study.items.get().gold == gold


def test_an_explanation_outlives_a_new_version_and_not_another_answer(client, study, dispute):
    set_gold(study=study, item_ids=[dispute.pk], value="yes", explanation="Because.", by=None)
    redesign(study, welcome={"en": "Hello."})
    assert set_gold(study=study, item_ids=[dispute.pk], value="yes", by=None).changed == 0
    assert "Because." in client.get(f"/s/village/items/{dispute.pk}/").text
    set_gold(study=study, item_ids=[dispute.pk], value="no", by=None)
    assert "Because." not in client.get(f"/s/village/items/{dispute.pk}/").text


def test_planted_gold_is_outside_the_sample_and_gold_from_the_sample_stays_in_it(study):
    change_settings(study=study, by=None, gold_every=5)
    texts = numbered_texts(60)
    planted, others = add_texts(study, texts[:20], gold="yes"), add_texts(study, texts[20:])
    give_all(study, [(item, "a", "yes" if item in planted + others[:4] else "no") for item in planted + others])
    set_gold(study=study, item_ids=[item.pk for item in others[:4]], value="yes", by=None)
    report = study_report(study=study)
    assert (report["prevalence"]["count"], report["prevalence"]["n"], report["speaks_for"]["items"]) == (4, 40, 40)
    assert report["remaining"]["unlabelled"] == 0
