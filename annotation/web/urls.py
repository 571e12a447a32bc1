from django.urls import path
from django.views.i18n import set_language

from annotation.web.access import public

urlpatterns = [path("language/", public(set_language), name="set-language")]
