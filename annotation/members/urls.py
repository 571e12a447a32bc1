from django.urls import path
from django.utils.translation import gettext_lazy as _

from annotation.members import account_views, log, views
from annotation.models.studies import Role
from annotation.web.navigation import add_admin_page, add_study_page

urlpatterns = [
    path("s/<str:slug>/members/", views.members_page, name="members"),
    path("s/<str:slug>/members/<int:number>/", views.change_member, name="member"),
    path("s/<str:slug>/members/invitations/<int:number>/revoke/", views.revoke_invitation, name="invitation-revoke"),
    path("invitation/<str:token>/", views.invitation_page, name="invitation"),
    path("s/<str:slug>/audit/", log.study_log, name="audit"),
    path("admin/audit/", log.whole_log, name="admin-audit"),
    path("admin/accounts/", account_views.accounts, name="accounts"),
    path("admin/accounts/<int:number>/", account_views.one_account, name="admin-account"),
    path("admin/invitations/<int:number>/revoke/", account_views.revoke_invitation, name="admin-invitation-revoke"),
]

add_study_page(_("Members"), "members", section="manage", order=30, role=None)
add_study_page(_("Audit log"), "audit", section="manage", order=40, role=Role.RESEARCHER)
add_admin_page(_("Accounts"), "accounts", order=10)
add_admin_page(_("Audit log"), "admin-audit", order=20)
