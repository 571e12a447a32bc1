from django.contrib.auth.views import LogoutView
from django.urls import path

from annotation.accounts import views
from annotation.accounts.login import Login
from annotation.web.access import public

urlpatterns = [
    path("login/", public(Login.as_view()), name="login"),
    path("logout/", public(LogoutView.as_view()), name="logout"),
    path("account/", views.account, name="account"),
    path("reset/<str:token>/", views.reset_password, name="reset-password"),
]
