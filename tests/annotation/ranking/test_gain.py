"""What the ranker learns reaches a phone, through the real sync API."""

import random

from annotation.answering.invites import create_invite
from annotation.ranking.aims import set_aim
from annotation.studies.creating import create_study
from mtbias.bengali.sentences import held_out_sentences, starter_sentences
from tests.annotation.ranking.scheduler import tick
from tests.support.fixtures import add_texts
from tests.support.phones import HttpPhone

BUDGET = 125
# A village's own put-down, made up here so that no lexicon can know it, in a few of its forms.
LOCAL = ["ঝিংকুল", "ঝিংকুলের", "ঝিংকুলটা", "jhinkul"]


def pool():
    """Text and truth: 800 harmless sentences, 15 stereotypes of held-out themes, and 45 uses of the local word."""
    chance = random.Random(0)
    harmless = chance.sample([one.text for one in starter_sentences() if not one.biased], 845)
    stereotypes = chance.sample([one.text for one in held_out_sentences() if one.biased], 15)
    local = [f"{chance.choice(LOCAL)} {text}" for text in harmless[800:]]
    rows = [(text, False) for text in harmless[:800]] + [(text, True) for text in stereotypes + local]
    return dict(chance.sample(rows, len(rows)))


def found_by_one_phone(slug, truth, *, worker):
    study = create_study(slug=slug, template="bias-check", practice=False, labels_per_item=1)
    study.seed = 0
    study.save()
    set_aim(study=study, seeks="any")
    add_texts(study, list(truth))
    tick(study)
    phone = HttpPhone(create_invite(study=study).code)
    phone.enrol()
    for _ in range(BUDGET // 25):
        phone.sync(pack=25)
        for item in phone.items:
            phone.answer(item, biased="yes" if truth[item["text"]] else "no")
        phone.sync()
        if worker:
            tick(study)
    assert study.answers.count() == BUDGET
    return study.items.filter(label="yes").count()


def test_a_phone_that_syncs_finds_far_more_as_the_ranker_learns(db):
    truth = pool()
    by_chance = BUDGET * sum(truth.values()) / len(truth)

    ranked_once = found_by_one_phone("once", truth, worker=False)
    learning = found_by_one_phone("learning", truth, worker=True)

    assert ranked_once > 1.5 * by_chance
    assert learning > 2 * ranked_once
