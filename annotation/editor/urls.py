from django.urls import path
from django.utils.translation import gettext_lazy as _

from annotation.editor import part_views, views
from annotation.models.studies import Role
from annotation.web.navigation import add_study_page

urlpatterns = [
    path("s/<str:slug>/design/", views.design_page, name="design"),
    path("s/<str:slug>/design/preview/", views.preview, name="design-preview"),
    path("s/<str:slug>/design/file/", views.download, name="design-file"),
    path("s/<str:slug>/design/review/", views.review, name="design-review"),
    path("s/<str:slug>/design/versions/", views.versions, name="design-versions"),
    path("s/<str:slug>/design/versions/<int:version>/restore/", views.restore, name="design-restore"),
    path("s/<str:slug>/design/approve/<str:part>/", views.approve, name="design-approve"),
    path("s/<str:slug>/design/phrases/", part_views.phrases, name="design-phrases"),
    path("s/<str:slug>/design/edit/<str:part>/", part_views.edit, name="design-edit"),
    path("s/<str:slug>/design/edit/<str:part>/<int:place>/", part_views.edit, name="design-edit"),
    path("s/<str:slug>/design/arrange/<str:part>/<int:place>/", part_views.arrange, name="design-arrange"),
]

add_study_page(_("Design"), "design", section="items", order=-10, role=Role.VIEWER)
