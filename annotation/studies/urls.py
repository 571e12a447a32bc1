from django.urls import path
from django.utils.translation import gettext_lazy as _

from annotation.models.studies import Role
from annotation.studies import views
from annotation.web.navigation import add_study_page

urlpatterns = [
    path("", views.home, name="home"),
    path("new/", views.new_study, name="new-study"),
    path("s/<str:slug>/settings/", views.settings_page, name="study-settings"),
    path("s/<str:slug>/status/", views.change_status, name="study-status"),
    path("s/<str:slug>/settings/ask-fit/", views.ask_fit, name="ask-fit"),
    path("s/<str:slug>/annotators/<int:number>/let-in/", views.let_in, name="let-in"),
]

add_study_page(_("Settings"), "study-settings", section="manage", order=90, role=Role.VIEWER)
