from django.urls import path

from fieldstudy.fieldwork.views import https

urlpatterns = [
    path("https/", https.guide, name="https-guide"),
    path("https/certificate", https.certificate, name="https-certificate"),
]
