from django.contrib.auth.views import LogoutView
from django.urls import path
from django.utils.translation import gettext_lazy as _

from annotation.accounts import admin_views, views
from annotation.accounts.login import Login
from annotation.web.access import public
from annotation.web.navigation import add_admin_page

urlpatterns = [
    path("login/", public(Login.as_view()), name="login"),
    path("logout/", public(LogoutView.as_view()), name="logout"),
    path("account/", views.account, name="account"),
    path("reset/<str:token>/", views.reset_password, name="reset-password"),
    path("admin/accounts/", admin_views.accounts, name="accounts"),
    path("admin/accounts/<int:number>/", admin_views.one_account, name="admin-account"),
    path("admin/invitations/<int:number>/revoke/", admin_views.revoke_invitation, name="admin-invitation-revoke"),
]

add_admin_page(_("Accounts"), "accounts", order=10)
