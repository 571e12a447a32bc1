from django.urls import path

from annotation.reporting import views

urlpatterns = [path("s/<str:slug>/report/", views.report, name="written-report")]
