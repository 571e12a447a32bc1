from django.urls import path
from django.utils.translation import gettext_lazy as _

from annotation.models.studies import Role
from annotation.tuples import views
from annotation.tuples.making import tuple_size
from annotation.web.navigation import add_study_page

urlpatterns = [
    path("s/<str:slug>/tuples/", views.tuples_page, name="tuples"),
    path("s/<str:slug>/scores/", views.scores, name="scores"),
]

add_study_page(_("Scores"), "scores", section="results", order=10, role=Role.VIEWER, when=views.has_scores)
add_study_page(
    _("Tuples"), "tuples", section="items", order=70, role=Role.VIEWER, when=lambda study: tuple_size(study.design) > 0
)
