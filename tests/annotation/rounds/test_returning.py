"""The experts' labels return as decisions, and follow their answers from then on."""

import pytest

from annotation.mending import actions
from annotation.models.quality import Decision
from annotation.quality.decisions import decide
from annotation.quality.labels import Label, item_labels
from annotation.quality.leaving_out import set_left_out
from annotation.quality.printing import report_text
from annotation.quality.report import study_report
from annotation.records.receiving import receive
from annotation.records.withdrawal import withdraw
from annotation.rounds.returning import Returned, return_labels
from annotation.studies.creating import publish_design
from mtbias.errors import UserError
from tests.support.designs import design, question
from tests.support.fixtures import answer_record
from tests.support.rounds import BIASED, WHOM


def label(two, place, name):
    return item_labels(study=two.study, question=name).get(two.items[place].pk)


def test_labels_return_for_every_question_but_not_on_a_tie_or_a_doubt_and_only_once(two):
    two.expert(0, biased="no")
    two.expert(1, biased="yes", whom=["men"])
    two.expert(2, biased="unsure")
    two.expert(3, biased="no")
    two.expert(3, "kabir", biased="yes", whom=["men"])
    assert two.labels()[0] == "yes"

    first = return_labels(study=two.study)
    rows = list(Decision.objects.values())

    assert first == Returned(items=2, before=0, unclear=2, overruled=0)
    assert return_labels(study=two.study) == Returned(items=0, before=2, unclear=2, overruled=0)
    assert list(Decision.objects.values()) == rows and len(rows) == 3
    assert [label(two, 0, "biased"), label(two, 1, "whom")] == [Label(v, None, "experts") for v in ("no", ["men"])]


def test_a_researchers_own_decision_stands_and_the_page_shows_both(two, client, admin):
    two.expert(0, biased="no")
    decide(item=two.items[0], value="yes", by=admin)
    client.force_login(admin)
    address = f"/s/village/items/{two.items[0].pk}/"

    said = client.post("/s/village/second-round/return/", follow=True).text

    assert "own decision differs for 1 label," in said and label(two, 0, "biased") == Label("yes", None, "decision")
    assert "The experts</dt>\n<dd>No" in client.get(address).text
    decide(item=two.items[0], value="", by=admin)
    assert two.labels()[0] == "no" and "from the second round" in client.get(address).text
    with pytest.raises(UserError, match="came from the second round"):
        decide(item=two.items[0], value="", by=admin)


def test_what_was_returned_follows_a_correction_leaving_out_retiring_and_a_withdrawal(two):
    nasrin = two.expert(3, biased="no")
    return_labels(study=two.study)

    def decided():
        return two.study.items.get(pk=two.items[3].pk).decision, study_report(study=two.study)["found"]

    said = {"biased": "yes", "whom": ["men"]}
    record = answer_record(two.copy(3), "nasrin", said, supersedes=nasrin.answers.get().record_id)
    receive(study=two.experts, records=[record], via="sync")
    assert decided() == ("yes", 4) and label(two, 3, "whom").value == ["men"]
    for left_out, expected in ((True, ("", 3)), (False, ("yes", 4))):
        set_left_out(participant=nasrin, left_out=left_out, by=None)
        assert decided() == expected
    for act, expected in ((actions.retire, ("", 3)), (actions.restore, ("yes", 4))):
        act(study=two.experts, item_ids=[two.copy(3).pk], by=None)
        assert decided() == expected

    assert two.study in withdraw(participant=nasrin, by=None).studies
    assert decided() == ("", 3) and not Decision.objects.exists()


def test_a_tie_that_is_settled_in_the_experts_study_returns(two):
    two.expert(0, biased="no")
    two.expert(0, "kabir", biased="yes", whom=[])
    decide(item=two.copy(0), value="no", by=None)

    assert return_labels(study=two.study).items == 1 and two.labels()[0] == "no"


def test_questions_are_matched_by_identity_whatever_either_study_has_published_since(two):
    renamed = BIASED | {"options": [one | {"value": f"is-{one['value']}"} for one in BIASED["options"]]}
    publish_design(study=two.study, design=design(renamed, question("rude"), found=["is-yes"]))
    extended = BIASED | {"options": [*BIASED["options"], {"value": "partly", "label": {"en": "Partly"}}]}
    publish_design(study=two.experts, design=design(extended, WHOM, question("rude")))
    two.expert(0, biased="no", rude="yes")
    two.expert(1, biased="partly", rude="yes")

    return_labels(study=two.study)

    assert two.labels()[:2] == ["is-no", "is-yes"]
    assert label(two, 0, "rude") is None


def test_the_crowd_is_set_against_the_experts_without_the_decisions(two, client, admin):
    for place, values in enumerate([["women"], ["men"], None, None, ["men"]]):
        two.expert(place, **({"biased": "no"} if values is None else {"biased": "yes", "whom": values}))
    return_labels(study=two.study)
    client.force_login(admin)

    report = study_report(study=two.study)

    biased, whom = report["second_round"]["questions"]
    counts = [(one["count"], one["n"]) for one in (biased["agreement"], biased["confirmed"], biased["missed"])]
    assert counts == [(3, 5), (2, 3), (1, 2)]
    assert (whom["agreement"]["count"], whom["agreement"]["n"], whom["experts_only"]) == (1, 2, 1)
    for text in (report_text(report), client.get("/s/village/").text):
        assert "60% (23–88%)" in text and "chosen by a filter" in text
