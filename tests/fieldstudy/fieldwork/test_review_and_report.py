import io

import openpyxl
import pytest
from scipy import stats

from annotation.ranking.ranking import rank_study
from annotation.studies.creating import create_study
from fieldstudy.fieldwork.material import shipped
from fieldstudy.fieldwork.report import session_report
from fieldstudy.fieldwork.review import accept, contributions_of, gather_answers, reject
from mtbias.errors import UserError
from tests.support.field import FieldPhone, plan, upload
from tests.support.fixtures import add_texts
from tests.support.phones import wav

KEY = {name: one["key"] for name, one in shipped("understanding")["1"]["statements"].items()}


def understands(phone, when, right):
    values = {name: key if at < right else "unsure" for at, (name, key) in enumerate(KEY.items())}
    phone.queue("understanding", when=when, edition=1, values=values)


def test_an_example_is_heard_redacted_and_accepted_as_an_item_of_the_community(researcher, study, phone):
    phone.walk_in()
    phone.example("করিম বলে, মেয়েরা ঘরেই ভালো", audio=wav())
    upload(study, phone.bundle())
    example = study.contributions.get()
    address = f"/s/village/review/{example.pk}/"
    assert f"/audio/clips/{example.clip}" in researcher.get(address).text

    researcher.post(address, {"text": "[নাম] বলে, মেয়েরা ঘরেই ভালো", "accept": "1"})

    item = study.items.get(batch__source__name="community")
    assert (item.text, item.needs) == ("[নাম] বলে, মেয়েরা ঘরেই ভালো", 3)
    assert item.origins.get().contributor.code == "F1-1-01"
    assert rank_study(study=study).items == 151
    assert "accepted or withdrawn" in researcher.post(address, {"text": "আবার", "accept": "1"}).text


@pytest.mark.parametrize(
    ("form", "cause"),
    [({"accept": "1", "text": " "}, "Write down"), ({}, "Choose a reason"), ({"reason": "other"}, "other reason is")],
)
def test_a_review_that_lacks_something_changes_nothing(researcher, study, phone, form, cause):
    phone.walk_in()
    phone.example(audio=wav())
    phone.sync()

    assert cause in researcher.post(f"/s/village/review/{study.contributions.get().pk}/", form).text
    assert study.contributions.get().verdict == "waiting"


def test_words_without_a_consent_cannot_be_accepted(study, phone):
    phone.take_card("F1-1-01")
    phone.example("কথা")
    phone.sync()

    with pytest.raises(UserError, match="No consent"):
        accept(contribution=study.contributions.get(), text="কথা", by=None)


def test_written_answers_join_the_queue_once_and_leave_it_when_taken_back(db):
    study = create_study(slug="topics", template="collect-examples")
    add_texts(study)
    phone = FieldPhone.enrolled(plan(study))
    phone.walk_in()
    given = phone.answer(phone.items[0], example="মেয়েদের বুদ্ধি কম", against="women", **rest_of(study))
    phone.sync()

    assert [gather_answers(study=study, question="example") for _ in range(2)] == [1, 0]
    phone.queue("answer", item=given["item"], version=1, status="retracted", supersedes=given["id"])
    phone.sync()
    assert not contributions_of(study).exists()


def rest_of(study):
    return {question.name: question.option_values[0] for question in study.design.questions[2:] if not question.when}


def test_the_report_counts_attendance_rejections_and_what_the_skit_changed(researcher, study, session, phone):
    scores = [(2, 5), (3, 6), (4, 4), (1, 5)]
    for before, after in scores:
        phone.walk_in()
        understands(phone, "before", before)
        if after > before:
            phone.queue("viewing", skit="school")
        understands(phone, "after", after)
        phone.answer(phone.items[0], biased="yes")
        phone.example(f"উদাহরণ {before}")
    phone.walk_in()
    understands(phone, "after", 6)
    phone.example("এখনো দেখা হয়নি")
    phone.take_card("F1-1-00")
    phone.queue("answer", item=phone.items[0]["id"], version=1, values={"biased": "no"}, how="group")
    phone.sync()
    first, second, third, fourth, _ = study.contributions.order_by("pk")
    accept(contribution=first, text=first.text, by=None)
    for example, reason in ((second, "misaligned"), (third, "misaligned"), (fourth, "bodily")):
        reject(contribution=example, reason=reason, text="", by=None)

    report = session_report(session)

    assert (report.came, report.answers, report.by_how["By the group"]) == (5, 4, 1)
    assert (report.examples, report.rejected.count, report.rejected.n) == (5, 3, 4)
    assert [share.rate for share in report.by_reason.values()] == [0.5, 0.25]
    assert (report.agreement.value, report.raw_agreement.value) == (None, 1)
    learning = report.learning
    assert (learning.people, learning.before.count, learning.after.count, learning.after.n) == (4, 10, 20, 24)
    paired = stats.ttest_rel([after / 6 for _, after in scores], [before / 6 for before, _ in scores])
    assert (learning.low, learning.high) == pytest.approx(tuple(paired.confidence_interval()))
    assert {skit: one.people for skit, one in report.by_skit.items()} == {"school": 3, "": 1}
    assert study.items.get(pk=phone.items[0]["id"]).people == 4

    plan(study, place="এখনো হয়নি")
    assert "Does not fit the local culture" in researcher.get("/s/village/field/1/report/").text
    compared = researcher.get("/s/village/field/compare/").text
    assert "চর কাজলা" in compared
    assert "এখনো হয়নি" in compared


def test_a_viewing_that_is_taken_back_stays_gone_though_it_arrives_later(session, phone):
    phone.walk_in()
    viewing = phone.queue("viewing", skit="school")
    phone.outbox.insert(0, {"id": "removal-1", "kind": "removal", "of": viewing["id"]})
    phone.sync()

    assert session_report(session).saw == {}


def test_earnings_export_as_a_sheet_at_the_studys_rates(researcher, study, items):
    rates = {"currency": "৳", "for_attending": "100", "for_answer": "2.5", "for_recording": "10"}
    researcher.post("/s/village/field/", rates)
    phone = FieldPhone.enrolled(plan(study, place="=SUM(1)"))
    phone.walk_in()
    first = phone.answer(phone.items[0], biased="yes")
    phone.queue("answer", item=first["item"], version=1, values={"biased": "no"}, supersedes=first["id"])
    phone.answer(phone.items[1], biased="unsure")
    phone.queue("answer", item=phone.items[2]["id"], version=1, status="skipped")
    phone.example("লেখা")
    phone.example(audio=wav())
    phone.walk_in()
    phone.sync()

    sheet = openpyxl.load_workbook(io.BytesIO(researcher.get("/s/village/field/earnings.xlsx").content)).active

    assert [row[3:7] for row in sheet.iter_rows(min_row=2, values_only=True)] == [
        ("F1-1-01", 3, 1, 117.5),
        ("F1-1-02", 0, 0, 100),
        (None, None, None, 217.5),
    ]
    assert (sheet["B2"].value, sheet["B2"].data_type) == ("=SUM(1)", "s")
    assert phone.plan["rates"]["answer"] == 2.5
