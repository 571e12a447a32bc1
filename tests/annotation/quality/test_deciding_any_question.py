"""A decision can settle any question that has labels."""

import pytest

from annotation.quality.decisions import decide
from annotation.quality.labels import Label, item_labels
from annotation.quality.report import study_report
from annotation.studies.creating import create_study, publish_design
from mtbias.errors import UserError
from tests.support.designs import design, exported, question
from tests.support.fixtures import add_texts, give

BIASED = question("biased")
WHOM = question("whom", "multi", ("women", "men"), when={"question": "biased", "values": ["yes"]})
WHY = question("why", "text", optional=True)


@pytest.fixture
def item(db):
    study = create_study(slug="village", template="blank", design=design(BIASED, WHOM, WHY))
    item = add_texts(study)[0]
    give(item, "rina", biased="yes", whom=["men"])
    return item


def test_a_decision_on_a_follow_up_reaches_its_label_figures_and_export_and_can_be_undone(item, tmp_path):
    def read():
        row, tags = exported(item.study, tmp_path)[0], study_report(study=item.study)["tags"]["whom"]
        return row["labels"], row["labels_by"], tags["women"]["count"]

    before = read()
    decide(item=item, question="whom", value="women|men", by=None)
    decided = read()
    decide(item=item, question="whom", value="", by=None)

    assert decided == ({"biased": "yes", "whom": ["men", "women"]}, {"biased": "majority", "whom": "decision"}, 1)
    assert read() == before == ({"biased": "yes", "whom": ["men"]}, {"biased": "majority", "whom": "majority"}, 0)


def test_a_decision_stays_with_its_question_when_that_moves_to_the_front(item):
    decide(item=item, question="whom", value="women", by=None)

    publish_design(study=item.study, design=design(question("whom", "multi", ("women", "men")), BIASED, found=[]))

    item.refresh_from_db()
    assert item.label == "women"
    assert item_labels(study=item.study, question="biased").get(item.pk) == Label("yes", 1.0, "majority")


@pytest.mark.parametrize(
    ("name", "value", "said"),
    [("why", "yes", "is a choice"), ("rude", "yes", "It has biased, whom, why"), ("whom", "yes", 'answers to "whom"')],
)
def test_what_cannot_be_decided_is_refused(item, name, value, said):
    with pytest.raises(UserError, match=said):
        decide(item=item, question=name, value=value, by=None)

    assert not item.decisions.exists()


def test_the_items_page_decides_a_follow_up(item, client, admin):
    client.force_login(admin)

    sent = {"question": "whom", "ticked": "", "tick": ["women"], "note": "see the verb"}
    page = client.post(f"/s/village/items/{item.pk}/decide/", sent, follow=True).text

    card = page.partition("Is it whom?")[2].partition("</section>")[0]
    assert "<b>Women</b>" in card and "see the verb" in card and "Undo the decision" in card
    item.refresh_from_db()
    assert (item.decision, item.label) == ("", "yes")
