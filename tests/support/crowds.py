"""Many answers at once, and studies with questions of every kind."""

from annotation.database import in_chunks
from annotation.design.parts import check_design
from annotation.records.receiving import receive
from annotation.studies.creating import create_study
from tests.support.fixtures import answer_record


def give_all(study, rows, **fields):
    """Rows of (item, person, values), where a bare string is the answer to `biased`."""
    records = [
        answer_record(
            item, person, {"biased": said} if isinstance(said, str) else said, version=study.version, **fields
        )
        for item, person, said in rows
    ]
    for chunk in in_chunks(records):
        receipt = receive(study=study, records=chunk, via="file")
        assert len(receipt.stored) == len(chunk), list(study.held_records.values_list("reason"))


def enrol(study, **backgrounds):
    records = [
        {"id": f"enrol-{uid}", "kind": "person", "person": uid, "code": uid, "background": background}
        for uid, background in backgrounds.items()
    ]
    assert len(receive(study=study, records=records, via="file").stored) == len(records)


def question(name, type, *options, **more):
    options = [{"value": value, "label": {"en": value.title()}, "unsure": value == "unsure"} for value in options]
    return {"name": name, "type": type, "prompt": {"en": f"What of {name}?"}, "options": options, **more}


def design_asking(*questions, **more):
    words = {"en": "Words."}
    return check_design({"welcome": words, "consent": {"take_part": words}, "questions": questions, **more})


def study_asking(*questions, **more):
    return create_study(slug="custom", template="blank", design=design_asking(*questions, **more))
