from django.urls import URLPattern, URLResolver, include, path
from django.utils.translation import gettext_lazy as _

from annotation.design.types import TEXT
from annotation.models.studies import Role, Study
from annotation.web.navigation import add_study_page
from fieldstudy.fieldwork.views import bundles, client, https, paper, reports, review, sessions, withdrawing


def _has_examples(study: Study) -> bool:
    asks_for_text = study.version and any(question.kind is TEXT for question in study.design.questions)
    return bool(asks_for_text) or study.field_sessions.exists()


add_study_page(_("Fieldwork"), "field-sessions", section="people", order=40, role=None)
add_study_page(_("Review"), "review", section="items", order=60, role=Role.RESEARCHER, when=_has_examples)

of_a_session = [
    path("", sessions.session_page, name="field-session"),
    path("plan/", sessions.plan, name="field-session-plan"),
    path("phones/<int:slot>/revoke/", sessions.revoke, name="field-phone-revoke"),
    path("earnings.xlsx", sessions.earnings, name="field-session-earnings"),
    path("report/", reports.report, name="field-session-report"),
    path("cards/", paper.cards, name="print-cards"),
    path("scripts/", paper.scripts, name="print-scripts"),
    path("paper/", paper.deal, name="paper-pack"),
    path("sheets/", paper.sheets, name="print-sheets"),
    path("answers.xlsx", paper.typing_sheet, name="typing-sheet"),
    path("xlsform.xlsx", paper.form, name="xlsform"),
]

of_a_study: list[URLPattern | URLResolver] = [
    path("field/", sessions.session_list, name="field-sessions"),
    path("field/new/", sessions.plan, name="field-session-new"),
    path("field/compare/", reports.compare, name="field-compare"),
    path("field/earnings.xlsx", sessions.earnings, name="field-earnings"),
    path("field/odk/", paper.import_odk, name="import-odk"),
    path("field/withdraw/", withdrawing.by_the_team, name="field-withdraw"),
    path("field/bundles/", bundles.bundle_list, name="bundles"),
    path("field/bundles/uploads/", bundles.begin, name="bundle-begin"),
    path("field/bundles/uploads/<str:uid>", bundles.piece, name="bundle-piece"),
    path("field/<int:number>/", include(of_a_session)),
    path("review/", review.queue, name="review"),
    path("review/gather/", review.gather, name="review-gather"),
    path("review/<int:pk>/", review.example, name="review-example"),
]

urlpatterns = [
    path("s/<str:slug>/", include(of_a_study)),
    path("j/field/<str:address>/", client.page, name="field-client"),
    path("j/field/<str:address>/briefing", client.brief, name="field-briefing"),
    path("j/field/<str:address>/manifest", client.manifest),
    path("card/<int:study_id>/<str:code>/<str:secret>", withdrawing.by_card, name="card"),
    path("https/", https.guide, name="https-guide"),
    path("https/certificate", https.certificate, name="https-certificate"),
]
