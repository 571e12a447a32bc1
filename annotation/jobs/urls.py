from django.urls import path

from annotation.jobs import views

urlpatterns = [path("s/<str:slug>/jobs/<int:number>/", views.job_page, name="job")]
