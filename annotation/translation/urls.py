from django.urls import path
from django.utils.translation import gettext_lazy as _

from annotation.models.studies import Role
from annotation.quality.first_steps import starts_with
from annotation.translation import views
from annotation.translation.auditing import views as auditing
from annotation.translation.auditing.checking import checks_the_audit
from annotation.translation.building import views as building
from annotation.translation.building.steps import builds_a_set
from annotation.translation.sets import checks_translations
from annotation.web.navigation import add_study_page

urlpatterns = [
    path("s/<str:slug>/translations/", views.report, name="translations"),
    path("s/<str:slug>/translations/add/", views.add, name="translations-add"),
    path("s/<str:slug>/translations/audit/", auditing.audit, name="translations-audit"),
    path("s/<str:slug>/audit-sentences/", auditing.check, name="audit-check"),
    path("s/<str:slug>/translations/<int:pk>/", views.report, name="translation-set"),
    path("s/<str:slug>/translations/<int:pk>/add/", views.add, name="translation-set-add"),
    path("s/<str:slug>/translations/<int:pk>/judge/", views.judge_again, name="translation-set-judge"),
    path("s/<str:slug>/translations/<int:pk>/segments/", views.segments, name="translation-segments"),
    path("s/<str:slug>/translations/<int:pk>/report.html", views.download, name="translation-download"),
    path("s/<str:slug>/test-set/", building.overview, name="set-building"),
    path("s/<str:slug>/test-set/next/", building.pass_on, name="set-building-next"),
    path("s/<str:slug>/test-set/set.jsonl", building.download, name="set-building-download"),
]

add_study_page(
    _("Translations"), "translations", section="results", order=15, role=Role.VIEWER, when=checks_translations
)
add_study_page(_("Test set"), "set-building", section="items", order=15, role=Role.VIEWER, when=builds_a_set)
starts_with(
    _("Add translations"),
    _("Upload a test set and what a system made of it. Doubtful segments go to annotators first."),
    "translations-add",
    when=checks_translations,
)
starts_with(_("Add items"), _("Bring in this step's sentences."), "set-building", when=builds_a_set)
add_study_page(
    _("The audit's sentences"), "audit-check", section="items", order=15, role=Role.VIEWER, when=checks_the_audit
)
starts_with(
    _("Add the sentences"),
    _("Choose which of the audit's sentences speakers check."),
    "audit-check",
    when=checks_the_audit,
)
