from django.urls import path
from django.utils.translation import gettext_lazy as _

from annotation.models.studies import Role
from annotation.sourcing import admin_page, views
from annotation.web.navigation import add_admin_page, add_study_page

urlpatterns = [
    path("s/<str:slug>/find/", views.overview, name="sourcing"),
    path("s/<str:slug>/find/runs/<int:pk>/", views.run, name="sourcing-run"),
    path("s/<str:slug>/find/files/<int:pk>/delete/", views.remove_file, name="sourcing-file-delete"),
    path("s/<str:slug>/find/<str:name>/", views.start, name="sourcing-start"),
    path("admin/models/", admin_page.models, name="models"),
    path("admin/models/endpoint/try/", admin_page.try_endpoint, name="endpoint-try"),
    path("admin/models/endpoint/remove/", admin_page.remove_endpoint, name="endpoint-remove"),
]

add_study_page(
    _("Find"),
    "sourcing",
    section="items",
    order=30,
    role=Role.VIEWER,
    when=lambda study: not study.template.startswith("mt-"),
)
add_admin_page(_("Models"), "models", order=30)
