"""Items go to experts once, with their words alone, and stay the same items in both studies."""

import json

import pytest
from click.testing import CliRunner

from annotation.api.tokens import make_token
from annotation.items.adding import NewItem, add_items, start_batch
from annotation.mending import actions
from annotation.models.items import Item
from annotation.models.revisions import Revision
from annotation.models.studies import Study
from annotation.quality.filters import ItemFilter
from annotation.records.withdrawal import withdraw
from annotation.rounds.commands import experts
from annotation.rounds.returning import return_labels
from annotation.rounds.sending import send_to_experts, sendings_to
from annotation.studies.creating import create_study, publish_design
from annotation.takeout.studies import delete_study, set_archived
from annotation.takeout.taking import take_out
from annotation.tuples.making import make_tuples
from mtbias.errors import UserError
from tests.support.designs import design, page_of, question
from tests.support.fixtures import SENTENCES, add_texts, give, member, run_jobs
from tests.support.rounds import BIASED, WHOM


def test_a_filter_is_sent_from_its_page_and_sending_again_adds_only_what_is_new(study, client):
    items = add_texts(study, data={"crowd": "yes"}, gold="yes")
    give(items[0], "rina", biased="no")
    client.force_login(member(study, "researcher"))
    address = "/s/village/items/to-experts/?state=answered"
    assert address in client.get("/s/village/items/?state=answered").text

    first = client.post(address, page_of(client, address), follow=True).text
    give(items[1], "rina", biased="no")
    second = client.post(address, page_of(client, address), follow=True).text

    assert "Sent 1 item to village-experts" in first and "1 had been sent before" in second
    theirs = Study.objects.get(slug="village-experts")
    assert theirs.design == study.design and not theirs.answers.exists()
    sent = theirs.items.order_by("pk").values_list("text", "label", "gold", "data", "needs")
    assert list(sent) == [(text, "", "", {}, 1) for text in SENTENCES[:2]]


def test_the_commands_send_return_and_take_back(two):
    add_texts(two.study, ["নতুন কথা"], source="later")
    two.expert(0, biased="no")

    def run(*words):
        return json.loads(CliRunner().invoke(experts, [*words, "--json"], catch_exceptions=False).stdout)

    assert run("send", "village", "--source", "later")["added"] == 1
    assert run("return", "village")["items"] == 1 and two.labels()[0] == "no"
    assert run("return", "village", "--undo") == {"items": 1} and two.labels()[0] == "yes"


def test_the_api_sends_by_a_job_and_returns_and_takes_back(study, admin, client):
    items = add_texts(study)
    headers = {"Authorization": f"Bearer {make_token(user=admin, name='notebook', by=admin)}"}
    address = "/api/v1/studies/village/second-round"
    assert client.post(f"{address}/decisions", headers=headers).status_code == 400

    body = {"filters": {"q": "ইলিশের"}, "labels_per_item": 2}
    assert client.post(f"{address}/sendings", body, "application/json", headers=headers).status_code == 202
    run_jobs()
    copy = Item.objects.get(study__slug=study.jobs.get().result["study"])
    give(copy, "nasrin", biased="no")

    assert (copy.text, copy.needs) == (items[1].text, 1)
    assert client.post(f"{address}/decisions", headers=headers).json()["items"] == 1
    assert client.delete(f"{address}/decisions", headers=headers).json() == {"items": 1}


def test_what_cannot_be_sent_is_refused_and_makes_no_study(study, item):
    with pytest.raises(UserError, match="No item passes"):
        send_to_experts(study=study, wanted=ItemFilter(state="disputed"))
    assert Study.objects.count() == 1

    theirs = send_to_experts(study=study).experts
    with pytest.raises(UserError, match="second round already"):
        send_to_experts(study=theirs)
    with pytest.raises(UserError, match="researcher of the experts"):
        send_to_experts(study=study, by=member(study, "researcher"))
    set_archived(study=theirs, archived=True, by=None)
    with pytest.raises(UserError, match="archived"):
        send_to_experts(study=study)


def test_a_role_in_one_study_opens_nothing_of_the_other(two, client):
    two.expert(0, biased="no")
    client.force_login(member(two.experts, "researcher"))

    pages = [client.get(f"/s/village-experts/{page}").text for page in ("", "second-round/")]

    assert all("second round" in page and "Crowd against" not in page and '"/s/village/"' not in page for page in pages)
    assert client.get("/s/village/second-round/").status_code == 404


def test_a_sending_that_is_taken_out_takes_its_decisions_and_can_be_sent_again(two):
    two.expert(0, biased="no")
    return_labels(study=two.study)

    take_out(study=two.experts, kind="sending", number=sendings_to(two.experts).get().pk, retire=True)
    for act in (actions.retire, actions.restore):
        act(study=two.study, item_ids=[two.items[0].pk], by=None)

    assert list(two.experts.items.values_list("retired", flat=True)) == [True]
    assert two.labels() == ["yes", "yes", "yes", "no", "no"]
    assert send_to_experts(study=two.study).added == 5
    assert (two.copy(0).label, two.labels()[0], two.experts.items.filter(retired=False).count()) == ("no", "yes", 5)


def test_taking_out_an_import_keeps_an_item_that_only_experts_answered(study, item):
    theirs = send_to_experts(study=study).experts
    give(theirs.items.get(), "nasrin", biased="no")

    effect = take_out(study=study, kind="import", number=item.batch_id, retire=True)

    assert (effect.removed, effect.retired) == (0, 1)
    assert list(Item.objects.values_list("retired", flat=True)) == [True, True]


def test_an_edit_is_made_in_the_first_round_and_the_experts_copy_follows(two):
    two.expert(0, biased="no")
    return_labels(study=two.study)
    with pytest.raises(UserError, match="Edit it there"):
        actions.edit(changes=[(two.copy(0), "অন্য কথা", None)], ask_again=False, by=None)

    actions.edit(changes=[(two.items[0], "একটু অন্য কথা", None)], ask_again=False, by=None)
    assert (two.copy(0).text, two.labels()[0]) == ("একটু অন্য কথা", "no")

    actions.edit(changes=[(two.items[0], "পুরো অন্য কথা", None)], ask_again=True, by=None)
    assert (two.copy(0).needs, two.labels()[0], two.items[0].decisions.count()) == (1, "", 0)


@pytest.mark.parametrize("side", ["first", "second"])
def test_a_redaction_in_either_study_erases_the_words_in_both(two, side):
    two.expert(3, biased="no", why="রহিমা তো শিক্ষক")
    item = two.items[3] if side == "first" else two.copy(3)

    actions.redact(study=item.study, changes=[(item, "এক আপা স্কুলে অঙ্ক পড়ান।", None)], ask_again=False, by=None)

    assert Item.objects.filter(text="এক আপা স্কুলে অঙ্ক পড়ান।", revision=1).count() == 2
    kept = [*Item.objects.values(), *Revision.objects.values(), *two.experts.answers.values("values")]
    assert "রহিমা" not in str(kept)


def test_a_writers_withdrawal_erases_the_tuples_that_experts_were_sent(db):
    study = create_study(slug="pairs", template="best-worst", design=design(question("worse", "pair"), found=[]))
    writer = study.participants.create(uid="rina", code="p-rina")
    add_texts(study, SENTENCES[1:])
    add_items(batch=start_batch(study=study, source="own"), items=[NewItem(SENTENCES[0], contributor_id=writer.pk)])
    make_tuples(study=study, appearances=2)
    theirs = send_to_experts(study=study).experts
    assert theirs.items.filter(text__contains=SENTENCES[0]).count() == 2

    withdraw(participant=writer, by=None)

    assert theirs.items.count() == 3 and not Item.objects.filter(text__contains=SENTENCES[0]).exists()


def test_sending_again_brings_a_new_design_unless_the_experts_have_their_own(two):
    publish_design(study=two.study, design=design(BIASED, WHOM, question("rude")))
    assert send_to_experts(study=two.study).warnings == []
    two.experts.refresh_from_db()
    assert two.experts.design == two.study.design

    publish_design(study=two.experts, design=design(BIASED))
    publish_design(study=two.study, design=design(BIASED, question("rude"), question("funny")))

    assert "does not ask: rude, funny" in send_to_experts(study=two.study).warnings[0]


def test_the_experts_study_is_deleted_first_and_its_decisions_go_with_it(two):
    two.expert(0, biased="no")
    return_labels(study=two.study)
    with pytest.raises(UserError, match="Delete that first"):
        delete_study(study=two.study, name="village", by=None)

    delete_study(study=two.experts, name="village-experts", by=None)

    assert two.labels()[0] == "yes" and not two.items[0].decisions.exists()
    assert send_to_experts(study=two.study).added == 5
