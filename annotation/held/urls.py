from django.urls import path
from django.utils.translation import gettext_lazy as _

from annotation.held import views
from annotation.models.studies import Role
from annotation.web.navigation import add_study_page

urlpatterns = [
    path("s/<str:slug>/held/", views.held_page, name="held"),
    path("s/<str:slug>/held/<int:number>/", views.record_page, name="held-record"),
    path("s/<str:slug>/held/<int:number>/resolve/", views.resolve, name="held-resolve"),
]

add_study_page(_("Held records"), "held", section="manage", order=20, role=Role.VIEWER)
