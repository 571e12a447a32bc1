from django.urls import path
from django.utils.translation import gettext_lazy as _

from annotation.answering import notice_views, plain_views, views, workspace
from annotation.answering.roster import views as roster
from annotation.models.studies import Role
from annotation.web.navigation import add_study_page

urlpatterns = [
    path("j/sync", views.sync_phone, name="phone-sync"),
    path("j/clips/<str:uid>", views.upload_clip, name="phone-clip"),
    path("j/kit", views.kit),
    path("j/voices/<int:pk>", views.voice),
    path("j/voices/notice/<str:uid>", notice_views.recording_for_phone),
    path("j/sw.js", views.service_worker),
    path("j/", views.enter_code, name="phone-code"),
    path("j/<str:code>", views.page, name="phone"),
    path("j/<str:code>/", views.page),
    path("j/<str:code>/kit", views.kit),
    path("j/<str:code>/later.js", views.later_script, name="phone-later"),
    path("j/<str:code>/manifest", views.manifest),
    path("j/<str:code>/voices/<int:pk>", views.voice),
    path("j/<str:code>/voices/notice/<str:uid>", notice_views.recording_for_phone),
    path("j/<str:code>/plain", plain_views.plain, name="phone-plain"),
    path("s/<str:slug>/invites/", workspace.invites, name="invites"),
    path("s/<str:slug>/invites/<int:pk>/", workspace.invite, name="invite"),
    path("s/<str:slug>/invites/<int:pk>/revoke/", workspace.revoke, name="revoke-invite"),
    path("s/<str:slug>/invites/roster/", roster.roster_page, name="roster"),
    path("s/<str:slug>/invites/roster/cards/", roster.cards, name="roster-cards"),
    path("s/<str:slug>/invites/roster/remove/", roster.remove, name="roster-remove"),
    path("s/<str:slug>/invites/roster/<int:number>/", roster.listed_page, name="listed"),
    path("s/<str:slug>/invites/roster/<int:number>/new-link/", roster.replace_link, name="replace-link"),
    path("s/<str:slug>/annotators/notices/", notice_views.notices_page, name="notices"),
    path("s/<str:slug>/annotators/notices/<int:number>/take-back/", notice_views.take_back, name="take-back-notice"),
    path("s/<str:slug>/audio/notices/<int:number>", notice_views.recording, name="notice-recording"),
    path("s/<str:slug>/audio/clips/<str:uid>", workspace.clip, name="clip"),
    path("s/<str:slug>/audio/voices/<int:pk>", workspace.voice, name="voice"),
]

add_study_page(_("Invites"), "invites", section="people", order=10, role=Role.RESEARCHER)
