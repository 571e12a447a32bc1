"""The workspace's menus. A feature adds its own pages from its `urls` module."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from annotation.models.studies import Role, Study
from annotation.web.access import holds

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

SECTIONS = {
    "results": _("Results"),
    "items": _("Material"),
    "people": _("Collecting"),
    "out": _("Data out"),
    "manage": _("Manage"),
}


@dataclass(frozen=True)
class Page:
    label: "StrOrPromise"
    url_name: str
    order: int
    section: str = ""
    role: Role | None = None
    when: Callable[[Study], bool] | None = None


_STUDY_PAGES: list[Page] = []
_ADMIN_PAGES: list[Page] = []


def add_study_page(
    label: "StrOrPromise",
    url_name: str,
    *,
    section: str,
    order: int,
    role: Role | None,
    when: Callable[[Study], bool] | None = None,
) -> None:
    _STUDY_PAGES.append(Page(label, url_name, order, section, role, when))
    _STUDY_PAGES.sort(key=lambda page: page.order)


def add_admin_page(label: "StrOrPromise", url_name: str, *, order: int) -> None:
    _ADMIN_PAGES.append(Page(label, url_name, order))
    _ADMIN_PAGES.sort(key=lambda page: page.order)


def study_links(study: Study, role: str) -> list[dict[str, Any]]:
    return [
        {"label": page.label, "url": reverse(page.url_name, args=[study.slug]), "section": page.section}
        for section in SECTIONS
        for page in _STUDY_PAGES
        if page.section == section and holds(role, page.role) and (page.when is None or page.when(study))
    ]


def context(request: HttpRequest) -> dict[str, Any]:
    """`study`, `may` and the menus. The menus are functions, so a page that shows none builds none."""
    study, role = getattr(request, "study", None), getattr(request, "role", "")

    def study_menu() -> list[dict[str, Any]]:
        links = study_links(study, role) if study else []
        address = request.build_absolute_uri(request.path)
        here = [link for link in links if address.startswith(request.build_absolute_uri(link["url"]))]
        nearest = max(here, key=lambda link: len(link["url"]), default=None)
        # Every address of a study starts with that of its overview.
        if (
            nearest
            and study
            and (nearest["url"] != study.get_absolute_url() or address == request.build_absolute_uri(nearest["url"]))
        ):
            nearest["current"] = True
        return [link | {"section": SECTIONS[link["section"]]} for link in links]

    def admin_menu() -> list[dict[str, Any]]:
        return [{"label": page.label, "url": reverse(page.url_name)} for page in _ADMIN_PAGES]

    menus = {"study_menu": study_menu, "admin_menu": admin_menu}
    if study is None:
        return menus
    return menus | {"study": study, "may": {needed.value: holds(role, needed) for needed in Role}}
