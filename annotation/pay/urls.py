from django.urls import include, path

from annotation.pay import views

of_a_study = [
    path("", views.pay_page, name="pay"),
    path("earnings.xlsx", views.sheet, name="pay-sheet"),
    path("earlier/", views.rate_page, name="pay-earlier"),
    path("rates/<slug:key>/", views.rate_page, name="pay-rate"),
    path("people/<str:uid>/", views.person_page, name="pay-person"),
    path("mark/", views.mark, name="pay-mark"),
    path("reverse/", views.reverse, name="pay-reverse"),
]

# Under Annotators, which the menu then shows as the place where one is.
urlpatterns = [path("s/<str:slug>/annotators/pay/", include(of_a_study))]
