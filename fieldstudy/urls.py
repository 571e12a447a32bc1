from django.urls import include, path

from annotation.features import modules
from fieldstudy.operations import health

urlpatterns = [
    path("health", health.alive, name="health"),
    path("ready", health.ready, name="ready"),
    *(path("", include(module)) for module in modules("urls")),
    path("", include("fieldstudy.fieldwork.urls")),
    path("", include("fieldstudy.fieldwork.api")),
]

handler400 = "annotation.web.errors.bad_request"
handler403 = "annotation.web.errors.forbidden"
handler404 = "annotation.web.errors.not_found"
handler500 = "annotation.web.errors.failed"
