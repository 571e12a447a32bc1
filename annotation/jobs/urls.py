from django.urls import path
from django.utils.translation import gettext_lazy as _

from annotation.jobs import views
from annotation.models.studies import Role
from annotation.web.navigation import add_study_page

urlpatterns = [
    path("s/<str:slug>/jobs/", views.jobs_page, name="jobs"),
    path("s/<str:slug>/jobs/<int:number>/", views.job_page, name="job"),
    path("s/<str:slug>/jobs/<int:number>/cancel/", views.cancel, name="job-cancel"),
    path("s/<str:slug>/jobs/<int:number>/retry/", views.retry, name="job-retry"),
]

add_study_page(_("Jobs"), "jobs", section="manage", order=10, role=Role.VIEWER)
