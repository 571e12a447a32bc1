"""The study "team" of the sample home: a roster, pay, gold, a notice, mended items and a second round."""

from annotation.answering.notices import send_notice
from annotation.editor import edits
from annotation.exchange.releases.freezing import freeze_release
from annotation.exchange.releases.options import Options
from annotation.mending import actions
from annotation.pay.payments import payday, reverse_payment
from annotation.pay.rates import set_rate
from annotation.quality.decisions import decide
from annotation.quality.filters import ItemFilter
from annotation.records.withdrawal import withdraw
from annotation.rounds.returning import return_labels
from annotation.rounds.sending import send_to_experts
from annotation.studies.creating import create_study
from annotation.studies.drafts import publish_draft, save_draft
from annotation.studies.managing import change_settings
from annotation.studies.pass_mark import set_let_in
from annotation.takeout.taking import take_out
from tests.support.fixtures import SENTENCES, add_texts, give, run_jobs
from tests.support.phones import numbered_texts, wav
from tests.support.roster import begin, enlist

RIGHT, WRONG = ["yes", "no", "yes", "no"], ["no"] * 4
UNFAIR = {"biased": "yes", "against": "women"}


def fill_team(admin):
    """Returns the link of someone who has not begun."""
    study = create_study(slug="team", template="bias-check", by=admin)
    guided = edits.replace(study.design, guidelines={"bn": "নিজের মনে যা হয়, তাই বলুন।"}, asks_background=True)
    save_draft(study=study, design=guided, by=admin)
    publish_draft(study=study, by=admin)
    study.refresh_from_db()
    change_settings(study=study, by=admin, pass_mark=3, gold_every=4, gold_feedback=True)
    items, mistaken = add_texts(study, SENTENCES + numbered_texts(12)), add_texts(study, ["ভুল ফাইল"], source="ভুল")
    actions.set_gold(study=study, item_ids=[items[2].pk], value="yes", explanation="কান্না সবার।", by=admin)
    send_notice(study=study, text={"bn": "শুক্রবার টাকা দেওয়া হবে।"}, recording=wav(0.05), by=admin)
    *people, newcomer, _never_begins = enlist(study, *((f"সহকর্মী {number}", "রংপুর") for number in range(6)))

    _work_and_pay(study, admin, people, [*items[:5], *mistaken])
    actions.edit(changes=[(items[1], "আজ হাটে রুইয়ের দাম কম।", "")], ask_again=True, by=admin)
    actions.redact(study=study, changes=[(items[3], "[নাম] স্কুলে অঙ্ক পড়ান।", "")], ask_again=False, by=admin)
    actions.retire(study=study, item_ids=[items[4].pk], by=admin)
    take_out(study=study, kind="import", number=mistaken[0].batch_id, retire=True, by=admin)
    decide(item=items[0], question="against", value="men", by=admin)

    experts = send_to_experts(study=study, wanted=ItemFilter(label="yes"), by=admin).experts
    give(experts.items.get(text=SENTENCES[2]), "nasrin", biased="no")
    return_labels(study=study, by=admin)
    run_jobs()
    freeze_release(study=study, options=Options(licence="cc0-1.0"), by=admin)
    return f"/j/{newcomer.link_code}"


def _work_and_pay(study, admin, people, items):
    """The third is let in after failing twice, the fourth withdraws, and one payment is reversed."""
    set_rate(study=study, amount="2.50", by=admin)
    phones = [begin(person) for person in people]
    for place, phone in enumerate(phones):
        for answers in (WRONG, WRONG) if place == 2 else (RIGHT,):
            phone.queue("practice", version=study.version, mark=3, answers=answers)
        phone.queue("person", background={"gender": "woman"})
        assert "held" not in phone.sync()
    set_let_in(participant=study.participants.get(pk=people[2].pk), let_in=True, by=admin)
    for place, item in enumerate(items):
        for phone in phones:
            phone.answer(item, version=study.version, **(UNFAIR if place in (0, 2) else {"biased": "no"}))
            assert "held" not in phone.sync()
        if place == 2:
            reverse_payment(study=study, key=payday(study=study, by=admin).key, code=people[0].code, by=admin)
            set_rate(study=study, amount="3", by=admin)
    withdraw(participant=people[3], by=admin)
