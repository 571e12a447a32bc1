"""No headline figure rests on a handful of items, and the misaligned share on nothing but the random sample."""

import random

import pytest

from annotation.answering.assignment import deal
from annotation.exchange.releases import prose
from annotation.quality.printing import report_text
from annotation.quality.report import study_report
from annotation.records.receiving import receive
from annotation.reporting.page import report_page
from annotation.studies.drafts import save_draft
from annotation.studies.fitting import ask_fit_of
from mtbias.errors import UserError
from tests.support.crowds import give_all
from tests.support.fixtures import add_texts, consent_record
from tests.support.phones import numbered_texts

COHEN, FLEISS, ALPHA = "Cohen's kappa", "Fleiss' kappa", "Krippendorff's alpha"


def agree(study, people):
    assert receive(study=study, records=[consent_record(person) for person in people], via="file").stored


def shown(client, study):
    """What Overview and the command both have as a figure."""
    page = client.get("/s/village/").text.replace("&#x27;", "'")
    text = report_text(study_report(study=study))
    on_page = {name for name in (COHEN, FLEISS, ALPHA) if f"<dt>{name}</dt>" in page}
    assert on_page == {name for name in (COHEN, FLEISS, ALPHA) if name in text}
    return on_page


@pytest.mark.parametrize(
    ("people", "each", "items", "expected"),
    [(13, 3, 93, {ALPHA, FLEISS}), (2, 2, 60, {ALPHA, FLEISS, COHEN}), (5, 3, 100, {ALPHA, FLEISS}), (13, 3, 9, set())],
)
def test_a_coefficient_is_shown_only_on_a_sound_basis(client, admin, study, people, each, items, expected):
    chance, names = random.Random(1), [f"p{number}" for number in range(people)]
    agree(study, names)
    texts = add_texts(study, numbered_texts(items))
    give_all(study, [(one, who, chance.choice(["yes", "no"])) for one in texts for who in chance.sample(names, each)])
    client.force_login(admin)
    assert shown(client, study) == expected
    figures = study_report(study=study)["questions"]["biased"]
    assert figures["cohen_kappa"] is not None
    assert (prose.alpha(figures) == "too few items to say") == (not expected)
    written = report_page(study=study, language="en")
    assert (f"n = {items}." in written) == ("In a random sample of" in written) == bool(expected)
    assert ("where it needs 20" in client.get("/s/village/").text) == (not expected)


def in_sample_order(study):
    return list(study.items.order_by("draw"))


def fit(items, misaligned, person="a"):
    return [
        (item, person, {"biased": "no", "said_here": "no" if place < misaligned else "yes"})
        for place, item in enumerate(items)
    ]


def test_a_choice_in_settings_reports_the_share_of_all_text_everywhere(client, admin, study):
    add_texts(study, numbered_texts(100))
    client.force_login(admin)
    assert study_report(study=study)["misaligned"] is None
    for _ in range(2):
        client.post("/s/village/settings/ask-fit/", {"of": "all"})
    study.refresh_from_db()
    assert (study.version, study.design.by_name["said_here"].when) == (2, None)
    agree(study, "a")
    order = in_sample_order(study)
    # The last ten are the ranker's favourites, far down the random order.
    give_all(study, fit(order[:40], 10) + fit(order[90:], 10))
    report = study_report(study=study)
    sentence = "would not say 10 of 40 items: 25% (14–40%)"
    assert sentence in report_text(report)
    assert sentence in client.get("/s/village/").text
    assert sentence in report_page(study=study, language="en")


def test_versions_that_asked_only_of_finds_are_not_pooled_and_their_sample_is_asked_again(study):
    add_texts(study, numbered_texts(100))
    order = in_sample_order(study)
    give_all(study, [(one, who, {"biased": "yes", "said_here": "no"}) for one in order[:30] for who in "xyz"])
    ask_fit_of(study=study, every_item=True, by=None)
    assert study_report(study=study)["misaligned"]["n"] == 0
    give_all(study, fit(order[30:55], 5))
    figure = study_report(study=study)["misaligned"]
    assert (figure["count"], figure["n"], figure["versions"], figure["other_versions"]) == (5, 25, [2], True)
    agree(study, "b")
    assert deal(study=study, participant=study.participants.get(uid="b"), size=20)[9::10] == [
        item.pk for item in order[:2]
    ]
    give_all(study, fit(order[:30], 0))
    ask_fit_of(study=study, every_item=False, by=None)
    figure = study_report(study=study)["misaligned"]
    assert (figure["count"], figure["n"]) == (5, 55)


def test_the_choice_does_not_publish_a_colleagues_draft(study):
    save_draft(study=study, design=study.design.model_copy(update={"welcome": {"en": "Hello."}}), by=None)
    with pytest.raises(UserError, match="not yet published"):
        ask_fit_of(study=study, every_item=True, by=None)
