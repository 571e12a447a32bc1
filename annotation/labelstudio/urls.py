from django.urls import path

from annotation.labelstudio import views
from annotation.models.studies import Role
from annotation.web.navigation import add_admin_page, add_study_page

urlpatterns = [
    path("s/<str:slug>/label-studio/", views.overview, name="label-studio"),
    path("s/<str:slug>/label-studio/config.xml", views.config, name="label-studio-config"),
    path("s/<str:slug>/label-studio/forget/", views.forget, name="label-studio-forget"),
    path("s/<str:slug>/label-studio/consent/", views.consent, name="label-studio-consent"),
    path("admin/label-studio/", views.connection, name="label-studio-admin"),
]

add_study_page("Label Studio", "label-studio", section="people", order=90, role=Role.RESEARCHER)
add_admin_page("Label Studio", "label-studio-admin", order=40)
