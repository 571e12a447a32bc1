from django.urls import path
from django.utils.translation import gettext_lazy as _

from annotation.models.studies import Role
from annotation.voices import views
from annotation.web.navigation import add_study_page

urlpatterns = [
    path("s/<str:slug>/voices/", views.voices_page, name="voices"),
    path("s/<str:slug>/voices/record/", views.record, name="voices-record"),
    path("s/<str:slug>/voices/script/", views.script, name="voices-script"),
    path("s/<str:slug>/voices/<int:number>/delete/", views.delete, name="voice-delete"),
]

add_study_page(_("Voices"), "voices", section="items", order=80, role=Role.VIEWER)
