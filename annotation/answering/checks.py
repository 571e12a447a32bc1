"""With no JavaScript: the practice that has a pass mark, and feedback on a gold item."""

from collections.abc import Callable

from django.http import HttpResponse

from annotation.answering.feedback import feedback_due
from annotation.answering.plain import send_record
from annotation.answering.plain_visit import Visit
from annotation.design.parts import Practice
from annotation.models.people import Participant, Phone
from annotation.studies.pass_mark import Gate, gate_of, mark_in, standing_of


def explained_practice(visit: Visit) -> tuple[Practice, ...]:
    """The practice that may be read with its answers: none, while it is still to be tried."""
    due = visit.participant and gate_of(visit.study, visit.participant) == Gate.DUE
    return () if due else visit.reader.design.practice


def before_work(visit: Visit, person: Participant) -> HttpResponse | None:
    """The page that comes before their next item, if any does."""
    gate = gate_of(visit.study, person)
    if gate == Gate.WAITS:
        return visit.message("practice_waits")
    if gate == Gate.DUE:
        return _practice_page(visit, person)
    for one in feedback_due(study=visit.study, participant=person, most=1):
        prompt = visit.reader.say(visit.reader.design.questions[0].prompt)
        return visit.page("feedback", **one, prompt=prompt)
    return None


def _occasion(visit: Visit, person: Participant) -> str:
    """Names one try, so that its form, sent again from the browser's history, is not taken for the next."""
    return f"{visit.study.version}.{len(standing_of(visit.study, person).tries)}"


def _practice_page(visit: Visit, person: Participant, notice: str = "") -> HttpResponse:
    design, say = visit.reader.design, visit.reader.say
    return visit.page(
        "practice",
        occasion=_occasion(visit, person),
        examples=[(say(one.text), visit.request.POST.get(f"p{at}")) for at, one in enumerate(design.practice)],
        prompt=say(design.questions[0].prompt),
        options=[(option.value, say(option.label)) for option in design.questions[0].options],
        notice=notice,
    )


def _take_try(visit: Visit, phone: Phone, person: Participant) -> HttpResponse:
    study, design, say, form = visit.study, visit.reader.design, visit.reader.say, visit.request.POST
    occasion = _occasion(visit, person)
    if gate_of(study, person) != Gate.DUE or form.get("occasion") != occasion:
        return visit.onward()
    labels = {option.value: say(option.label) for option in design.questions[0].options}
    answers = [form.get(f"p{at}", "") for at in range(len(design.practice))]
    if not labels.keys() >= set(answers):
        return _practice_page(visit, person, visit.phrase("choose_again"))
    mark = mark_in(study, design)
    send_record(phone, person.uid, "practice", occasion=occasion, version=study.version, mark=mark, answers=answers)
    examples = [
        (say(one.text), given == one.answer, labels[one.answer], say(one.explanation))
        for given, one in zip(answers, design.practice, strict=True)
    ]
    return visit.page("practised", examples=examples, again=gate_of(study, person) == Gate.DUE)


def _saw_feedback(visit: Visit, phone: Phone, person: Participant) -> HttpResponse:
    about = visit.request.POST.get("about", "")
    if about.isdecimal() and len(about) < 19 and int(about):
        send_record(phone, person.uid, "feedback", about=int(about))
    return visit.onward()


ACTIONS: dict[str, Callable[[Visit, Phone, Participant], HttpResponse]] = {
    "practise": _take_try,
    "feedback": _saw_feedback,
}
