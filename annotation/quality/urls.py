from django.urls import include, path
from django.utils.translation import gettext_lazy as _

from annotation.models.studies import Role
from annotation.quality.questions import gives_labels
from annotation.quality.views import annotators, disputes, groups, items, overview, sampling, versions
from annotation.web.navigation import add_study_page

in_study = [
    path("", overview.study_page, name="study"),
    path("figures/renew/", overview.renew_figures, name="renew-figures"),
    path("yield.csv", overview.download_yield, {"kind": "csv"}, name="yield-csv"),
    path("yield.tex", overview.download_yield, {"kind": "tex"}, name="yield-latex"),
    path("scores/<str:name>/", overview.scores_page, name="best-worst-scores"),
    path("versions/", versions.versions_page, name="version-figures"),
    path("versions/<int:version>/set-aside/", versions.set_version_aside, {"aside": True}, name="version-set-aside"),
    path("versions/<int:version>/bring-back/", versions.set_version_aside, {"aside": False}, name="version-bring-back"),
    path("groups/", groups.groups_page, name="groups"),
    path("items/", items.items_page, name="items"),
    path("items/<int:number>/", items.item_page, name="item"),
    path("items/<int:number>/decide/", disputes.decide_item, name="decide"),
    path("disputes/", disputes.disputes_page, name="disputes"),
    path("sampling/", sampling.sampling_page, name="sampling"),
    path("sampling/<int:number>/remove/", sampling.remove, name="remove-sample"),
    path("annotators/", annotators.annotators_page, name="annotators"),
    path("annotators/<int:number>/", annotators.annotator_page, name="annotator"),
    path("annotators/<int:number>/leave-out/", annotators.leave_out, {"left_out": True}, name="leave-out"),
    path("annotators/<int:number>/bring-back/", annotators.leave_out, {"left_out": False}, name="bring-back"),
    path("annotators/<int:number>/withdraw/", annotators.withdraw_annotator, name="withdraw-annotator"),
]
urlpatterns = [path("s/<str:slug>/", include(in_study))]

add_study_page(_("Overview"), "study", section="results", order=0, role=None)
add_study_page(_("Disputes"), "disputes", section="results", order=20, role=Role.RESEARCHER, when=gives_labels)
add_study_page(_("Groups"), "groups", section="results", order=30, role=Role.VIEWER, when=gives_labels)
add_study_page(_("Items"), "items", section="items", order=0, role=Role.VIEWER)
add_study_page(_("Sampling"), "sampling", section="items", order=80, role=Role.VIEWER)
add_study_page(_("Annotators"), "annotators", section="people", order=50, role=Role.VIEWER)
