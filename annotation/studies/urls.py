from django.urls import path

from annotation.studies import views

urlpatterns = [path("", views.home, name="home")]
