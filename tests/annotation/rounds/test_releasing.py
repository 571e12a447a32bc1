"""One release, and one report, hold both rounds."""

import json
from collections import Counter

import pytest
from django.urls import reverse

from annotation.exchange.releases.freezing import freeze_release
from annotation.mending import actions
from annotation.records.withdrawal import withdraw
from annotation.reporting.page import report_page
from annotation.rounds.returning import return_labels
from annotation.rounds.sending import send_to_experts
from annotation.studies.creating import publish_design
from annotation.takeout.studies import delete_study
from tests.support.designs import design, question
from tests.support.fixtures import SENTENCES, add_texts, member
from tests.support.rounds import BIASED, opened


def test_a_release_marks_each_round_and_holds_nothing_of_an_expert_who_declined(two):
    two.expert(0, biased="no")
    two.expert(1, biased="yes", whom=["men"])
    two.expert(2, "kabir", biased="no")
    two.consent(two.experts, "kabir", publish=False)
    return_labels(study=two.study)
    assert two.labels()[2] == "no"

    files, items, answers = opened(freeze_release(study=two.study))

    columns = ("label", "label_by", "crowd_label", "expert_label", "label.whom", "label_by.whom")
    assert [[items[text][column] for column in columns] for text in SENTENCES[:3]] == [
        ["no", "experts", "yes", "no", "women", "majority"],
        ["yes", "experts", "yes", "yes", "men", "experts"],
        ["yes", "majority", "yes", None, "women", "majority"],
    ]
    assert Counter(row["answer.round"] for row in answers) == {1: 10, 2: 2}
    facts, card = json.loads(files["release.json"]), files["README.md"].decode()
    assert (facts["answers"], facts["decided"], facts["second_round"]["experts"]) == (10, 0, 1)
    assert "| biased | 2 | 50% (9% to 91%) | 0 |" in card and "expert-generated" in card
    assert b"answers/answer.round" in files["croissant.json"] and b"In a second round" in files["croissant.json"]
    assert {"questionnaire-1.yaml", "questionnaire-round2-1.yaml"} <= files.keys()
    page = report_page(study=two.study, language="en")
    assert "Crowd against experts" in page and "50% (9.5–91%)" in page and "whose label is theirs: 2" in page


def test_what_only_experts_were_asked_is_released_under_names_of_its_own(two):
    two.items += add_texts(two.study, ["কেউ দেখেনি"])
    send_to_experts(study=two.study)
    extended = BIASED | {"options": [*BIASED["options"], {"value": "partly", "label": {"en": "Partly"}}]}
    publish_design(study=two.experts, design=design(extended, question("rude")))
    two.expert(5, biased="partly", rude="yes")

    _, items, answers = opened(freeze_release(study=two.study))

    assert (items["কেউ দেখেনি"]["answers"], items["কেউ দেখেনি"]["label"]) == (0, None)
    assert (answers[-1]["biased"], answers[-1]["round2.rude"], answers[0]["round2.rude"]) == (
        "round2.partly",
        "yes",
        None,
    )


@pytest.mark.parametrize("reason", ["withdrawal", "consent", "redaction", "deletion"])
def test_what_happens_in_the_experts_study_recalls_the_release(two, reason):
    nasrin = two.expert(0, biased="no")
    release = freeze_release(study=two.study)

    match reason:
        case "withdrawal":
            withdraw(participant=nasrin, by=None)
        case "consent":
            two.consent(two.experts, "nasrin", publish=False)
        case "redaction":
            actions.redact(study=two.experts, changes=[(two.copy(3), "আপা পড়ান।", None)], ask_again=False, by=None)
        case "deletion":
            delete_study(study=two.experts, name="village-experts", by=None)

    release.refresh_from_db()
    assert release.recalled_for == reason and not release.file


def test_the_experts_study_names_the_first_rounds_releases_in_full(two, client):
    nasrin = two.expert(0, biased="no")
    freeze_release(study=two.study)
    client.force_login(member(two.experts, "researcher"))

    page = client.post(reverse("withdraw-annotator", args=[two.experts.slug, nasrin.pk]), follow=True)

    assert "something of theirs: village-release-1." in page.text
    freeze_release(study=two.study)
    done = actions.redact(study=two.experts, changes=[(two.copy(3), "আপা পড়ান।", None)], ask_again=False, by=None)
    assert "recalled: village-release-2." in done.warnings[0]
