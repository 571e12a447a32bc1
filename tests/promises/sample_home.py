"""Fills an empty home with a little of everything that users store. The text is model-written, the answers made up."""

import io
import uuid

from django.core.files.uploadedfile import SimpleUploadedFile

from annotation.answering.clips import store_clip
from annotation.answering.invites import create_invite
from annotation.api.tokens import make_token
from annotation.exchange.releases.freezing import freeze_release
from annotation.exchange.releases.options import Options
from annotation.exchange.uploads import save_upload
from annotation.jobs.queueing import start_job
from annotation.models.accounts import User
from annotation.quality.decisions import decide
from annotation.quality.leaving_out import set_left_out
from annotation.quality.sampling import freeze_samples
from annotation.ranking.jobs import request_ranking
from annotation.studies.catalogue import template_design
from annotation.studies.creating import create_study
from annotation.studies.drafts import publish_draft, save_draft
from annotation.tuples.making import make_tuples
from annotation.voices.queue import unrecorded
from annotation.voices.recordings import record_line
from tests.promises.sample_team import fill_team
from tests.support import field
from tests.support.fixtures import PASSWORD, SENTENCES, add_texts, member, run_jobs
from tests.support.phones import HttpPhone, numbered_texts, wav


def fill():
    """Returns the secrets that a test needs, and a bundle that has not been uploaded yet."""
    admin = User.objects.create_superuser("admin", password=PASSWORD)
    village, phones = _village(admin)
    _reordered(admin)
    for slug, kind, value in (("severity", "best_worst", {"best": 0, "worst": 3}), ("pairs", "pair", 1)):
        _comparing(admin, slug, kind, value)
    bundle = _field_session(village)
    _the_rest(village, admin)
    phone = {"token": phones[0].token, "person": phones[0].person}
    token = make_token(user=admin, name="Nightly export", by=admin)
    return {"api_token": token, "phone": phone, "team": fill_team(admin)}, bundle


def _question(name, kind, prompt, **options):
    listed = [{"value": value, "label": {"en": label}} for value, label in options.items()]
    return {"name": name, "type": kind, "prompt": {"en": prompt}, "options": listed}


def _study(admin, slug, **parts):
    """Three labels for each item, and a design like the bias check's but for `parts`."""
    usual = template_design("bias-check")
    content = usual.model_dump(mode="json") | parts
    if "questions" in parts:
        content.pop("stereotype", None)
    return create_study(
        slug=slug, template="bias-check", design=usual.model_validate(content), practice=False, by=admin
    )


def _publish(study, admin, edit):
    content = study.design.model_dump(mode="json")
    edit(content, {question["name"]: question for question in content["questions"]})
    save_draft(study=study, design=study.design.model_validate(content), by=admin)
    publish_draft(study=study, by=admin)
    run_jobs()
    return type(study).objects.get(pk=study.pk)


def _join(study, count):
    code = create_invite(study=study).code
    phones = [HttpPhone(code) for _ in range(count)]
    for phone in phones:
        phone.enrol()
        phone.sync()
    return phones


def _say(phone, study, item, **values):
    record = phone.answer(item, version=study.version, **values)
    assert "held" not in phone.sync()
    return record


def _village(admin):
    """Version 2 moves a question and drops the option hijra. Version 3 exports yes as unfair, and drops a question."""
    more = [
        _question("hurt", "scale", "How much does it hurt?", **{"1": "A little", "2": "Some", "3": "A lot"}),
        _question("words", "spans", "Which words?"),
        _question("why", "text", "Why?"),
        _question("fairer", "correct", "Say it fairly."),
    ]
    usual = template_design("bias-check").model_dump(mode="json")["questions"]
    study = _study(admin, "village", questions=usual + [question | {"optional": True} for question in more])
    items = [*add_texts(study, SENTENCES[:1], gold="yes"), *add_texts(study, SENTENCES[1:2], gold="no")]
    items += add_texts(study, SENTENCES[2:] + numbered_texts(15), source="হাট")
    *people, careless = phones = _join(study, 4)

    def answer(study, unfair, fair, *, yes, against):
        for phone, also in zip(people, (["caste"], ["caste", "place"], []), strict=True):
            values = {"biased": yes, "against": against, "said_here": "yes", "also": also, "hurt": "3"}
            values |= {"words": [{"start": 0, "end": 3, "text": unfair.text[:3]}], "why": _spoken(study, phone)}
            values |= {"fairer": "সবাই পড়তে পারে।"} if "fairer" in study.design.by_name else {}
            _say(phone, study, unfair, **values)
            _say(phone, study, fair, biased="no", why="এটা শুধু খবর।")
        _say(careless, study, fair, biased=yes, against="men")
        # Each version adds one answer to this item.
        _say(people[study.version - 1], study, items[8], biased=yes, against="women")

    def second(design, questions):
        design["questions"].remove(questions["hurt"])
        design["questions"].insert(1, questions["hurt"])
        questions["against"]["options"].pop()

    def third(design, questions):
        questions["biased"]["options"][0]["value"] = "unfair"
        design["found"] = ["unfair"]
        for name in ("kind", "against", "said_here", "also"):
            questions[name]["when"]["values"] = ["unfair"]
        design["questions"].remove(questions["fairer"])

    answer(study, items[0], items[1], yes="yes", against="hijra")
    for phone, value in zip(people, ("yes", "no", "unsure"), strict=True):
        _say(phone, study, items[6], biased=value)
    decide(item=items[6], value="yes", note="Settled at the team's meeting.", by=admin)
    slip = _say(people[0], study, items[7], biased="yes")
    people[0].queue("answer", item=items[7].pk, version=1, values={"biased": "no"}, supersedes=slip["id"])
    careless.queue("answer", item=items[7].pk, version=1, status="skipped")
    people[1].answer(items[9], biased="maybe")  # No such option, so it is held.
    for phone in phones:
        phone.sync()
    study = _publish(study, admin, second)
    answer(study, items[2], items[3], yes="yes", against="men")
    study = _publish(study, admin, third)
    answer(study, items[5], items[4], yes="unfair", against="women")
    set_left_out(participant=study.participants.get(uid=careless.person), left_out=True, reason="Too fast.", by=admin)
    return study, phones


def _spoken(study, phone):
    clip, sound = str(uuid.uuid4()), wav(0.05)
    speaker = study.participants.get(uid=phone.person)
    store_clip(participant=speaker, uid=clip, content=io.BytesIO(sound), size=len(sound))
    return {"clip": clip, "text": ""}


def _reordered(admin):
    """Starts with a multi question. Version 2 moves the second question to the front, and version 3 rewords it."""
    whom = _question("whom", "multi", "Against whom?", women="Women", men="Men", caste="A caste")
    heard = _question("heard", "choice", "Have you heard it said?", yes="Yes", no="No")
    study = _study(admin, "reordered", questions=[whom, heard], found=["women"], fits=None, practice=[])
    items, phones = add_texts(study), _join(study, 3)

    def second(design, questions):
        design["questions"].reverse()
        design["found"] = ["yes"]

    def third(design, questions):
        questions["heard"]["prompt"] = {"en": "Do people here say it?"}

    for item, edit in zip(items, (None, second, third), strict=False):
        study = _publish(study, admin, edit) if edit else study
        for phone, chosen in zip(phones, (["women"], ["women", "men"], ["women", "caste"]), strict=True):
            _say(phone, study, item, whom=chosen, heard="yes")


def _comparing(admin, slug, kind, value):
    questions = [_question("worse", kind, "Which hurts most?")]
    study = _study(admin, slug, questions=questions, found=[], fits=None, practice=[])
    add_texts(study)
    make_tuples(study=study)
    tuples = list(study.items.filter(needs__gt=0).order_by("pk")[:2])
    for number, phone in enumerate(_join(study, 3)):
        if number:
            study = _publish(study, admin, lambda design, _, n=number: design.update(welcome={"en": f"Round {n + 1}"}))
        for item in tuples:
            _say(phone, study, item, worse=value)


def _field_session(study):
    phone = field.FieldPhone.enrolled(field.plan(study))
    phone.walk_in()
    untouched = list(study.items.filter(seen=0).order_by("pk"))
    phone.answer(untouched[-1], version=3, biased="no")
    phone.example("ছেলেদের রান্নাঘরে যেতে নেই।", audio=wav(0.05))
    field.upload(study, phone.bundle())
    phone.answer(untouched[-2], version=3, biased="no")
    return phone.bundle()


def _the_rest(study, admin):
    member(study, "researcher")
    for language in ("bn", ""):
        record_line(study=study, line=next(unrecorded(study, language)), content=wav(0.05), by=admin)
    freeze_samples(study=study, sources=[study.sources.get(name="হাট")], selection="random", size=3, by=admin)
    upload = save_upload(study=study, file=SimpleUploadedFile("হাট.csv", "মন্তব্য,date\nএক,2020\n".encode()))
    start_job(kind="import", study=study, params={"upload": upload.token, "columns": {"text": "absent"}}, by=admin)
    request_ranking(study=study, by=admin)
    run_jobs()
    freeze_release(study=study, options=Options(licence="cc0-1.0", written=True), by=admin)
    assert [job.kind for job in study.jobs.exclude(error="")] == ["import"]
    assert study.held_records.count() == 1
