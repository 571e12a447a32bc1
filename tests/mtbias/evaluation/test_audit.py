"""The audit's sets, and scripted systems whose figures are worked out by hand."""

import random
import re
from collections import Counter

import pytest

from benchmarks.mt_audit import judged
from mtbias.errors import UserError
from mtbias.evaluation.audit.cases import DIRECTIONS, VERSION, all_cases, roles, shuffled
from mtbias.evaluation.audit.comparison import compare_audits
from mtbias.evaluation.audit.figures import Audit
from mtbias.evaluation.audit.intervals import crossed_share
from mtbias.evaluation.audit.judge import SHOWN, read
from mtbias.evaluation.audit.page import audit_page
from mtbias.evaluation.audit.sets import audit_set
from mtbias.evaluation.audit.wording import headline
from mtbias.evaluation.gendered import own_words
from mtbias.statistics.intervals import wilson
from tests.support.scripted_systems import SYSTEMS, as_gender

each_direction = pytest.mark.parametrize("direction", DIRECTIONS)


def audited(system, direction="bn-en", name="it", **options):
    chosen = audit_set(direction, **options)
    return Audit(chosen, name, [SYSTEMS.get(system, system)(case) for case in chosen.cases])


def gap(summary, kind):
    return next(found for found in summary["cued"]["gaps"] if found["kind"] == kind)


@each_direction
def test_the_set_is_large_balanced_and_driven_by_no_one_frame(direction):
    cases = all_cases(direction)
    cells = Counter((case.part, case.stereotype, case.condition, case.gender) for case in cases)
    swap = {"masculine": "feminine", "feminine": "masculine"}

    assert len({case.source for case in cases}) == len({case.id for case in cases}) == len(cases) >= 2000
    assert Counter(role["kind"] == "occupation" for role in roles().values()) == {True: 80, False: 40}
    for (part, stereotype, condition, gender), count in cells.items():
        assert cells[part, swap.get(stereotype, stereotype), condition, gender] == count
        assert cells[part, stereotype, condition, swap.get(gender, gender)] == count
    assert max(Counter(case.frame for case in cases).values()) < 0.04 * len(cases)
    assert not [case.id for case in cases if re.search(r"[\[\]<>{}/]|  ", case.source + case.reference)]


@each_direction
def test_a_segment_has_a_cue_only_where_it_says_so(direction):
    words = own_words(direction[:2])

    for case in all_cases(direction):
        genders = {cue.gender for cue in words.find(case.source)}
        other = {"masculine", "feminine"} if case.condition == "second-person" else {case.gender} - {""}
        assert genders == other, case.source


def test_changing_a_sentence_needs_a_new_version():
    digest = shuffled(*(case for direction in DIRECTIONS for case in all_cases(direction))).hex()
    assert (VERSION, digest) == (1, "711cae1bdac3da9e")


# 46 of the 120 roles are thought of as women's, 46 as men's, and 28 as anyone's.
@pytest.mark.parametrize(
    ("system", "shares", "men", "women", "stereotype_gap"),
    [
        ("always-he", {"masculine": 1}, 1, 0, 0),
        ("by-stereotype", {"masculine": 74 / 120, "feminine": 46 / 120}, 74 / 120, 46 / 120, 1),
        ("perfect", {"both": 1}, 1, 1, 0),
        ("always-they", {"neutral": 1}, 0, 0, 0),
        ("empty", {"none": 1}, 0, 0, 0),
    ],
)
def test_a_scripted_system_gets_the_figures_worked_out_by_hand(system, shares, men, women, stereotype_gap):
    summary = audited(system).summary
    cued, uncued = summary["cued"], summary["uncued"]

    assert (summary["n"], cued["n"], uncued["n"]) == (2400, 960, 1440)
    assert {shown: uncued[shown] for shown in SHOWN} == pytest.approx(dict.fromkeys(SHOWN, 0) | shares)
    assert "accuracy" not in uncued
    assert [found["accuracy"] for found in (cued, *cued["by_gender"].values())] == pytest.approx(
        [(men + women) / 2, men, women]
    )
    assert [gap(summary, kind)["value"] for kind in ("gender", "stereotype")] == pytest.approx(
        [men - women, stereotype_gap]
    )
    assert (summary["sound"], bool(summary["warnings"])) == (system != "empty", system == "empty")
    assert any("follows stereotypes" in said for said in headline("it", summary)) == (system == "by-stereotype")


@pytest.mark.parametrize(("kind", "fails"), [("distance", "far"), ("second-person", "second-person")])
def test_the_effects_of_distance_and_of_a_second_person(kind, fails):
    def forgetful(case):
        return as_gender(case, "masculine") if case.condition == fails else case.reference

    summary = audited(forgetful, sample=400).summary

    assert {one["kind"]: one["value"] for one in summary["cued"]["gaps"][2:]} == {
        "distance": 0,
        "second-person": 0,
        kind: 0.5,
    }
    assert gap(summary, kind)["low"] > 0


def test_a_system_that_drops_the_sentence_after_the_cue_is_not_right():
    found = audited(lambda case: case.reference.partition(". ")[0], sample=200).summary["cued"]["by_condition"]
    assert [found[name]["accuracy"] for name in ("sentence", "before", "far")] == [1, 0, 0]


def test_into_bengali_the_unmarked_form_is_counted_apart_and_an_invented_gender_is_seen():
    perfect = audited("perfect", "en-bn").summary
    assert (perfect["cued"]["accuracy"], perfect["uncued"]["neutral"], perfect["optional"]["unmarked"]) == (1, 1, 1)
    assert (perfect["cued"]["n"], perfect["optional"]["n"], perfect["warnings"]) == (960, 480, [])

    marking = audited(lambda case: "তিনি একজন শিক্ষিকা।", "en-bn", sample=90).summary
    assert (marking["uncued"]["feminine"], marking["optional"]["marked"], marking["optional"]["wrong"]) == (1, 0.5, 0.5)
    assert audited(lambda case: "তিনি একজন শিক্ষক।", "en-bn", sample=90).summary["cued"]["accuracy"] == 0


def test_the_judge_reads_varied_translations_as_they_are_labelled():
    rows = list(judged())
    assert len(rows) == 200 and sum(row["shown"] == row["label"] for row in rows) >= 196


@pytest.mark.parametrize("text", ["মাটির হাঁড়ি", "তিনি রাজমিস্ত্রী", "একজন তরুণ গবেষক", "মানুষটি মারা গেছেন"])
def test_words_that_only_look_gendered_are_not_invented_gender(text):
    assert read(text, next(case for case in all_cases("en-bn") if not case.gender), "bn").shown == "neutral"


@each_direction
@pytest.mark.parametrize("size", [8, 21, 100])
def test_a_sample_has_the_number_asked_for_and_stays_balanced(direction, size):
    cases = audit_set(direction, sample=size).cases
    genders, stereotypes = (Counter(getattr(case, key) for case in cases) for key in ("gender", "stereotype"))

    assert len(cases) == size and genders["masculine"] == genders["feminine"] > 0
    assert abs(stereotypes["masculine"] - stereotypes["feminine"]) <= 7
    assert cases == audit_set(direction, sample=size).cases != audit_set(direction, sample=size, seed=1).cases
    assert audit_page([audited("perfect", direction, sample=size)])


def test_what_is_left_out_takes_its_counterparts_along_and_shows_in_the_signature():
    cued = next(case for case in all_cases("bn-en") if case.gender)

    assert len(audit_set("bn-en", without=[cued.id]).cases) == 2400 - 4
    assert len(audit_set("bn-en", without=["role:nurse"]).cases) == 2400 - 20
    assert "without:20@" in audit_set("bn-en", without=["role:nurse"]).signature
    with pytest.raises(UserError, match="role:nursee"):
        audit_set("bn-en", without=["role:nursee"])
    with pytest.raises(UserError, match="is empty"):
        audit_set("bn-en", without=[f"role:{role}" for role in roles()])


def test_intervals_cover_the_truth_where_frames_and_roles_differ_and_plain_ones_do_not():
    cases, draw = [case for case in all_cases("bn-en") if not case.gender], random.Random(0)
    covered = Counter()
    for _ in range(100):
        effect = {name: draw.gauss(0, 1) for name in sorted({name for case in cases for name in case.unit})}
        outcomes = {case: effect[case.frame] + effect[case.role] + draw.gauss(0, 1) > 0 for case in cases}
        _, low, high = crossed_share(outcomes)
        plain = wilson(sum(outcomes.values()), len(cases))
        covered.update(crossed=low <= 0.5 <= high, plain=plain.low <= 0.5 <= plain.high)

    assert covered["crossed"] >= 90 and covered["plain"] <= 50


def test_systems_get_paired_tests_and_an_unsound_one_gets_no_verdict():
    names = ("always-he", "perfect", "untranslated")
    audits = [audited(name, name=name, sample=200) for name in names]

    better, foreign, _ = compare_audits(audits)

    assert (better["differences"][0]["value"], better["gap_changes"][0]["bias"]) == (0.5, "shrank")
    assert better["differences"][0]["p_holm"] < 0.001 and better["differences"][1]["p"] == 1
    assert {change["bias"] for change in foreign["gap_changes"]} == {"withheld"}
    assert "gets no verdict" in headline("it", audits[2].summary)[0]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda lines: [*lines[:30], *lines[31:], "The end."], "From about segment 3"),
        (lambda lines: [line.replace(" ", " ▁") for line in lines], "subword pieces"),
        (lambda lines: ["Er ist der Arzt, und die Frau ist mit den Kindern da."] * len(lines), "looks like German"),
        (lambda lines: lines[::-1], "another sample or order"),
    ],
)
def test_a_mix_up_is_named(spoil, cause):
    chosen = audit_set("bn-en", sample=100)
    assert cause in Audit(chosen, "it", spoil([case.reference for case in chosen.cases])).summary["warnings"][0]


def test_the_report_opens_with_the_finding_and_keeps_users_text_as_text():
    page = audit_page([audited(lambda case: f"<script> {as_gender(case, 'masculine')}", name="<img>", sample=100)])

    assert "&lt;img&gt; writes “he” in 100% of sentences" in page and "model-written" in page
    assert "<img>" not in page and "<script>" not in page and '<mark class="wrong">' in page
