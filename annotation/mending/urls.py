from django.urls import path

from annotation.mending import views

urlpatterns = [
    path("s/<str:slug>/items/change/", views.items_page, name="items-change"),
    path("s/<str:slug>/items/<int:number>/change/", views.item_page, name="item-change"),
    path("s/<str:slug>/items/<int:number>/edit/", views.words_page, {"redact": False}, name="item-edit"),
    path("s/<str:slug>/items/<int:number>/redact/", views.words_page, {"redact": True}, name="item-redact"),
]
