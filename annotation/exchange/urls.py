from django.urls import path
from django.utils.translation import gettext_lazy as _

from annotation.exchange.exporting import views as exporting
from annotation.exchange.importing import views as importing
from annotation.exchange.releases import views as releases
from annotation.exchange.sheets import views as sheets
from annotation.models.studies import Role
from annotation.takeout import views as takeout
from annotation.web.navigation import add_study_page

urlpatterns = [
    path("s/<str:slug>/import/", importing.import_page, name="import"),
    path("s/<str:slug>/import/file/<str:token>/", importing.preview_page, name="import-preview"),
    path("s/<str:slug>/import/result/<int:number>/", importing.result_page, name="import-result"),
    path("s/<str:slug>/import/<int:number>/undo/", takeout.take_out_page, {"kind": "import"}, name="import-undo"),
    path("s/<str:slug>/import/answers/", sheets.answers_page, name="import-answers"),
    path("s/<str:slug>/export/", exporting.export_page, name="export"),
    path("s/<str:slug>/export/<int:number>/", exporting.download, name="export-download"),
    path("s/<str:slug>/releases/", releases.releases_page, name="releases"),
    path("s/<str:slug>/releases/people/", releases.identifying_page, name="release-identifying"),
    path("s/<str:slug>/releases/<int:number>/", releases.download, name="release-download"),
]

add_study_page(_("Import"), "import", section="items", order=10, role=Role.RESEARCHER)
add_study_page(_("Export"), "export", section="out", order=10, role=Role.RESEARCHER)
add_study_page(_("Releases"), "releases", section="out", order=20, role=Role.RESEARCHER)
