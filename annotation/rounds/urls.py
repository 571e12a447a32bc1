from django.urls import path

from annotation.rounds import views

urlpatterns = [
    path("s/<str:slug>/items/to-experts/", views.send_page, name="send-to-experts"),
    path("s/<str:slug>/second-round/", views.round_page, name="second-round"),
    path("s/<str:slug>/second-round/return/", views.return_labels, name="return-labels"),
]
