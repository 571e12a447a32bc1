from django.urls import include, path

from annotation.features import modules

urlpatterns = [
    *(path("", include(module)) for module in modules("urls")),
    path("", include("fieldstudy.fieldwork.urls")),
]

handler403 = "annotation.web.errors.forbidden"
handler404 = "annotation.web.errors.not_found"
handler500 = "annotation.web.errors.failed"
