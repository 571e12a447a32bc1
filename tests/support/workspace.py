"""An installation with one of everything in it, so that every route has a real object to show."""

import io
import uuid
import wave

from django.core.files.uploadedfile import SimpleUploadedFile

from annotation.accounts.managing import make_reset_link
from annotation.answering import bundling
from annotation.answering.clips import store_clip
from annotation.answering.notices import send_notice
from annotation.api.tokens import make_token
from annotation.editor import edits
from annotation.exchange.exporting.downloads import start_export
from annotation.exchange.uploads import save_upload
from annotation.jobs.queueing import start_job
from annotation.members.invitations import invite, waiting
from annotation.models.accounts import User
from annotation.pay.payments import pay_person
from annotation.pay.rates import set_rate
from annotation.quality.filters import ItemFilter
from annotation.quality.sampling import freeze_samples
from annotation.records.receiving import receive
from annotation.rounds.returning import return_labels
from annotation.rounds.sending import send_to_experts
from annotation.sourcing.starting import start_method
from annotation.studies.creating import create_study
from annotation.studies.drafts import publish_draft, save_draft
from annotation.translation.sets import System, add_systems
from annotation.tuples.making import make_tuples
from annotation.voices.queue import unrecorded
from annotation.voices.recordings import record_line
from fieldstudy.fieldwork.certificates import server_certificate
from fieldstudy.fieldwork.codes import card_secret
from fieldstudy.fieldwork.packs import deal_paper_pack
from fieldstudy.operations.demo import make_demo
from tests.support import field, translations
from tests.support.crowds import give_all
from tests.support.fixtures import SENTENCES, add_texts, answer_record, give, run_jobs
from tests.support.roster import enlist


def sound():
    content = io.BytesIO()
    with wave.open(content, "wb") as file:
        file.setparams((1, 1, 8000, 0, "NONE", ""))
        file.writeframes(bytes(range(256)))
    return content.getvalue()


def empty_workspace():
    """Studies with nothing in them, by the names that routes.py's paths use."""
    templates = {"study": "bias-check", "severity": "best-worst", "mt": "mt-gender-check"}
    templates |= {"select": "mt-set-select", "adapt": "mt-set-adapt", "audit_check": "mt-audit-check"}
    return {name: create_study(slug=f"empty-{name}", template=one).slug for name, one in templates.items()}


def full_workspace(admin):
    """What stands for each name in routes.py's paths."""
    study = make_demo()
    names = {"study": study.slug, "study_id": study.pk, "item": study.items.filter(disputed=True).first().pk}
    for fill in (_design, _people, _files, _fieldwork, _other_studies):
        names |= fill(study, admin)
    _second_round(study, admin)
    run_jobs()
    return names


def _design(study, admin):
    save_draft(study=study, design=edits.move(study.design, "story", 1, -1), by=admin)
    publish_draft(study=study, by=admin)
    save_draft(study=study, design=edits.replace(study.design, phrases={"skip": {"bn": "থাক"}}), by=admin)
    wording, item = (
        record_line(study=study, line=next(unrecorded(study, language)), content=sound(), by=admin)
        for language in ("bn", "")
    )
    return {"welcome_voice": wording.pk, "voice": item.pk, "later": bundling.later_version("choice")}


def _people(study, admin):
    colleague = User.objects.create_user("রহিমা")
    receive(study=study, records=[answer_record(study.items.first(), "a", {"biased": "maybe"})], via="file")
    code = study.invites.get()
    make_token(user=admin, name="Nightly export", by=admin)
    notice = send_notice(study=study, text={"bn": "শুক্রবার ছুটি।"}, recording=sound(), by=admin)
    return {
        "listed": enlist(study, ("রহিমা খাতুন", "রংপুর"))[0].pk,
        "notice": notice.pk,
        "notice_id": notice.uid,
        "admins_token": admin.api_tokens.get().pk,
        "account": colleague.pk,
        "member": study.members.create(user=colleague, role="researcher").pk,
        "reset_token": make_reset_link(user=colleague, by=admin),
        "invitation_token": invite(study=study, role="viewer", note="Karim", by=admin),
        "invitation": waiting(study).get().pk,
        "account_token": invite(study=None, by=admin),
        "account_invitation": waiting(None).get().pk,
        "annotator": study.participants.first().pk,
        "held": study.held_records.get().pk,
        "invite": code.pk,
        "code": code.code,
    }


def _files(study, admin):
    def rows():
        return SimpleUploadedFile(
            "হাট.csv", "\n".join(["id,text", *map("{},{}".format, "abcde", SENTENCES), "f,"]).encode()
        )

    params = {"upload": save_upload(study=study, file=rows()).token, "reading": {}, "columns": {"text": "text"}}
    imported = start_job(kind="import", study=study, params=params | {"options": {"source": "হাট"}}, by=admin)
    found = start_method(
        study=study, method="scorer", settings={}, files={"corpus": rows()}, choices={"scorer": "default"}, by=admin
    )
    exported, released = start_export(study=study, by=admin), start_job(kind="release", study=study, by=admin)
    run_jobs()
    assert not study.jobs.exclude(error="").exists(), list(study.jobs.values_list("kind", "error"))
    source = study.sources.get(name="হাট")
    return {
        "upload": save_upload(study=study, file=rows()).token,
        "import": imported.pk,
        "batch": source.batches.get().pk,
        "run": found.pk,
        "corpus": study.sourcing_files.get().pk,
        "export": exported.pk,
        "job": released.pk,
        "release": study.releases.get().number,
        "sample": freeze_samples(study=study, sources=[source], selection="random", size=3, by=admin)[0].pk,
    }


def _fieldwork(study, admin):
    set_rate(study=study, amount="2.50", by=admin)
    session = field.plan(study)
    phone = field.FieldPhone.enrolled(session)
    card = phone.walk_in()
    phone.answer(phone.items[0], biased="no")
    phone.example(SENTENCES[0], audio=sound())
    bundle = field.upload(study, phone.bundle())
    deal_paper_pack(session=session, people=2)
    server_certificate(["localhost"])
    speaker = study.participants.get(code=card)
    clip = store_clip(participant=speaker, uid=str(uuid.uuid4()), content=io.BytesIO(sound()), size=len(sound()))
    pay_person(study=study, code=card, amount=1, by=admin)
    return {
        "rate": study.rates.get().key,
        "earner": speaker.uid,
        "session": session.number,
        "slot": phone.plan["slot"],
        "address": session.address,
        "bundle": bundle.uid,
        "example": study.contributions.get().pk,
        "clip": clip.uid,
        "card": card,
        "card_secret": card_secret(session, card),
    }


def _other_studies(_study, admin):
    severity = create_study(slug="severity", template="best-worst", title="How much does it hurt?")
    add_texts(severity)
    make_tuples(study=severity)
    tuples = severity.items.filter(needs__gt=0)
    give_all(severity, [(one, person, {"severity": {"best": 0, "worst": 3}}) for one in tuples for person in "ab"])
    mt = create_study(slug="mt", template="mt-gender-check", title="English to German")
    systems = [System("always masculine", translations.ALWAYS_MASCULINE), System("mixed", translations.MIXED)]
    stored = add_systems(study=mt, test_set=translations.SET, systems=systems, by=admin)
    start_job(kind="mt-judge", study=mt, params={"set": stored.pk}, by=admin)
    steps = {name: create_study(slug=name, template=f"mt-set-{name}").slug for name in ("select", "adapt")}
    steps["audit_check"] = create_study(slug="audit-check", template="mt-audit-check").slug
    return {"severity": severity.slug, "mt": mt.slug, "set": stored.pk, **steps}


def _second_round(study, admin):
    experts = send_to_experts(study=study, wanted=ItemFilter(label="yes"), by=admin).experts
    give(experts.items.first(), "expert", biased="no")
    return_labels(study=study, by=admin)
