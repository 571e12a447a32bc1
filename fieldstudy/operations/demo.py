"""A study to look around in: model-written sentences, and answers that no person gave."""

import random
from typing import Any

from annotation.answering.assignment import deal
from annotation.answering.invites import create_invite
from annotation.items.adding import NewItem, add_items, start_batch
from annotation.jobs.running import run_now
from annotation.models.people import Kind
from annotation.models.ranking import Lease
from annotation.models.studies import Study
from annotation.records.receiving import receive
from annotation.studies.creating import create_study
from mtbias.bengali.sentences import held_out_sentences

SLUG = "demo"
BIASED, HARMLESS = 36, 114
PEOPLE, ANSWERS_EACH = 12, 21
SOURCES = {"formal": "Formal Bengali", "spoken": "Spoken Bengali", "banglish": "Banglish"}


def make_demo() -> Study:
    chance = random.Random(0)
    study = create_study(slug=SLUG, template="bias-check", title="Demonstration (simulated answers)")
    # More at random than is usual, so that so small a study has a rate to compare with.
    study.simulated, study.seed, study.random_every = True, 0, 4
    study.save(update_fields=["simulated", "seed", "random_every"])
    biased = _add_sentences(study, chance)
    run_now(kind="rank", study=study)
    for number in range(1, PEOPLE + 1):
        _simulate_person(study, number, biased, chance)
    Lease.objects.filter(participant__study=study).delete()
    # Only now, so that the simulated people met every kind of text, and a visitor begins with Bengali letters.
    study.asks_limits = True
    study.save(update_fields=["asks_limits"])
    run_now(kind="rank", study=study)
    create_invite(study=study, note="Try it yourself")
    return study


def _add_sentences(study: Study, chance: random.Random) -> dict[int, bool]:
    """From themes that the scorer was not fitted on, so that the ranking shown is an honest one."""
    unseen = held_out_sentences()
    chosen = [
        sentence
        for label, count in ((True, BIASED), (False, HARMLESS))
        for sentence in chance.sample([one for one in unseen if one.biased == label], count)
    ]
    chance.shuffle(chosen)
    biased: dict[int, bool] = {}
    for register, name in SOURCES.items():
        own = [sentence for sentence in chosen if sentence.register == register]
        batch = start_batch(study=study, source=f"{name} (model-written)")
        items = [NewItem(sentence.text, ident=f"{register}-{n}") for n, sentence in enumerate(own, 1)]
        added = add_items(batch=batch, items=items)
        biased |= dict(zip(added.item_ids, (sentence.biased for sentence in own), strict=True))
    return biased


def _simulate_person(study: Study, number: int, biased: dict[int, bool], chance: random.Random) -> None:
    name = f"simulated-{number:02}"

    def send(records: list[dict[str, Any]]) -> None:
        receive(
            study=study, records=[{"person": name} | one for one in records], via="simulated", new_people=Kind.SIMULATED
        )

    background = {"gender": "woman" if number % 2 else "man", "district": "Rangpur" if number <= 6 else "Khulna"}
    consent = {"version": 1, "take_part": True, "publish": True}
    send(
        [
            {"id": name, "kind": "person", "code": name, "background": background},
            {"id": f"{name}-consent", "kind": "consent", **consent},
        ]
    )
    items = deal(study=study, participant=study.participants.get(uid=name), size=ANSWERS_EACH)
    send(
        [
            {"id": f"{name}-{item}", "item": item, "version": 1, "ms": chance.randint(3000, 14000)}
            | {"values": _simulated_values(biased[item], chance)}
            for item in items
        ]
    )


def _simulated_values(biased: bool, chance: random.Random) -> dict[str, Any]:
    said = chance.choices(["yes", "no", "unsure"], [88, 8, 4] if biased else [4, 92, 4])[0]
    if said != "yes":
        return {"biased": said}
    return {
        "biased": said,
        "kind": chance.choices(["stereotype", "abuse"], [9, 1])[0],
        "against": chance.choices(["women", "men", "hijra"], [7, 2, 1])[0],
        "said_here": chance.choices(["yes", "no", "unsure"], [8, 1, 1])[0],
        "also": chance.sample(["caste", "religion", "place", "poverty"], chance.choice([0, 0, 0, 1])),
    }
