from django.urls import path
from django.utils.translation import gettext_lazy as _

from annotation.models.studies import Role
from annotation.ranking import views
from annotation.web.navigation import add_study_page

urlpatterns = [
    path("s/<str:slug>/ranking/", views.ranking_page, name="ranking"),
    path("s/<str:slug>/ranking/model/", views.consulting_page, name="ranking-model"),
]

add_study_page(_("Ranking"), "ranking", section="items", order=40, role=Role.VIEWER)
