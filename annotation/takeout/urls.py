from django.urls import path

from annotation.takeout import views

urlpatterns = [
    path("s/<str:slug>/take-out/<str:kind>/<int:number>/", views.take_out_page, name="take-out"),
    path("s/<str:slug>/archive/", views.archive, name="study-archive"),
    path("s/<str:slug>/delete/", views.delete_page, name="study-delete"),
]
