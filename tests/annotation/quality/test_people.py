import json

from annotation.jobs.running import run_now
from annotation.quality import leaving_out
from annotation.quality.leaving_out import set_left_out
from annotation.quality.report import study_report
from tests.support.crowds import enrol, give_all
from tests.support.fixtures import add_texts, run_jobs


def sentences(study, count, **fields):
    return add_texts(study, [f"একটা মাঝারি মাপের বাক্য, পড়তে একটু সময় লাগে {number}" for number in range(count)], **fields)


def flags(study):
    return {row["annotator"]: row["flags"] for row in study_report(study=study)["annotators"] if row["flags"]}


def test_rushing_and_one_answer_are_flagged_but_disagreeing_is_not(study):
    items = sentences(study, 30)
    enrol(study, careful={}, hasty={}, contrary={}, stuck={}, listener={})
    usual, opposite = ["yes", "no"] * 15, ["no", "yes"] * 15
    for person, answers, fields in [
        ("careful", usual, {"ms": 5000}),
        ("hasty", usual, {"ms": 500}),
        ("contrary", opposite, {"ms": 5000}),
        ("stuck", ["no"] * 30, {"ms": 5000}),
        ("listener", usual, {"ms": 500, "how": "read_aloud"}),
    ]:
        give_all(study, [(item, person, answer) for item, answer in zip(items, answers, strict=True)], **fields)

    assert flags(study) == {"hasty": ["rushing"], "stuck": ["one-answer"]}
    assert not study.participants.filter(excluded=True).exists()


def test_always_no_is_not_flagged_where_everyone_says_no(study):
    give_all(study, [(item, person, "no") for item in sentences(study, 80) for person in "ab"])

    assert flags(study) == {}


def test_gold_results_leave_not_sure_out(study):
    items = sentences(study, 4, gold="yes")
    give_all(study, [(item, "a", said) for item, said in zip(items, ["yes", "yes", "no", "unsure"], strict=True)])

    (row,) = study_report(study=study)["annotators"]

    assert (row["answered"], row["unsure"], row["gold"]["count"], row["gold"]["n"]) == (4, 1, 2, 3)


def test_leaving_someone_out_can_be_undone(study, item, admin):
    give_all(study, [(item, "a", "yes")])
    person, before = study.participants.get(), study_report(study=study)

    set_left_out(participant=person, left_out=True, reason="asked a child to tap", by=admin)
    without = study_report(study=study)
    set_left_out(participant=person, left_out=False, by=admin)

    assert (without["found"], without["progress"]["answers_wanted"]) == (0, 3)
    assert (without["annotators"][0]["answered"], without["annotators"][0]["left_out"]) == (1, True)
    assert study_report(study=study) | {"computed_at": ""} == before | {"computed_at": ""}
    assert study.audit_entries.get(action="participant.left_out").details == {"reason": "asked a child to tap"}


def test_a_worker_recounts_for_someone_with_many_answers(study, monkeypatch):
    monkeypatch.setattr(leaving_out, "MOST_ON_THE_SPOT", 2)
    give_all(study, [(item, "a", "yes") for item in sentences(study, 3)])

    assert set_left_out(participant=study.participants.get(), left_out=True, by=None)
    assert study_report(study=study)["found"] == 3
    run_jobs()

    assert study_report(study=study)["found"] == 0


def crowd(study, kinds):
    """Rows of (how many people, their background, what they say of each of ten items)."""
    items = sentences(study, 10)
    for kind, (count, background, says) in enumerate(kinds):
        names = [f"k{kind}p{number}" for number in range(count)]
        enrol(study, **dict.fromkeys(names, background))
        give_all(study, [(item, name, says) for name in names for item in items])


def test_groups_are_compared_with_everyone_on_the_same_items(study, client, admin):
    crowd(study, [(6, {"gender": "woman"}, "yes"), (6, {"gender": "man"}, "no")])
    client.force_login(admin)

    men, women = study_report(study=study)["groups"]["gender"]["groups"]

    assert (women["values"], women["people"], women["answers"]["yes"]["rate"]) == (["woman"], 6, 1)
    assert (men["answers"]["yes"]["everyone"], men["answers"]["yes"]["gap"]) == (0.5, -0.5)
    assert "on the same items: Man; Woman." in client.get("/s/village/groups/").text


def test_a_small_group_is_hidden_with_what_would_give_it_away(study, client, admin):
    crowd(
        study,
        [
            (8, {"gender": "woman", "district": "Khulna"}, "yes"),
            (6, {"gender": "man", "district": "Khulna"}, "no"),
            (2, {"gender": "hijra", "district": "Bandarban"}, "yes"),
        ],
    )
    client.force_login(admin)

    report = study_report(study=study)

    assert {name: [group["values"] for group in table["groups"]] for name, table in report["groups"].items()} == {
        "gender": [["woman"]],
        "district": [],
        "gender,district": [],
    }
    page = client.get("/s/village/groups/?by=district&and=gender").text
    assert "Some groups are hidden" in page
    assert "Bandarban" not in page + json.dumps(report)


def test_a_district_is_one_group_however_it_was_typed(study):
    crowd(study, [(3, {"district": "বগু\u09dcা"}, "yes"), (3, {"district": " বগু\u09a1\u09bcা"}, "no")])

    assert [group["people"] for group in study_report(study=study)["groups"]["district"]["groups"]] == [6]


def test_a_recount_for_nobody_in_particular_rebuilds_every_label(study):
    give_all(study, [(item, f"p{item.pk}", "yes") for item in sentences(study, 3)])
    study.items.update(label="stale")

    run_now(kind="recount", study=study)

    assert set(study.items.values_list("label", flat=True)) == {"yes"}
