"""Who may use a view. One with none of these decorators is refused (rule 10)."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponseBase
from django.views.decorators.cache import never_cache

from annotation.models.accounts import User
from annotation.models.studies import Member, Role, Study

View = Callable[..., HttpResponseBase]
AnyView = TypeVar("AnyView", bound=View)

# Who passes a check for each role. A facilitator meets the participants, and so does not see their answers.
_HOLDERS: dict[Role | None, set[str]] = {
    Role.OWNER: {Role.OWNER},
    Role.RESEARCHER: {Role.OWNER, Role.RESEARCHER},
    Role.FACILITATOR: {Role.OWNER, Role.RESEARCHER, Role.FACILITATOR},
    Role.VIEWER: {Role.OWNER, Role.RESEARCHER, Role.VIEWER},
    None: set(Role.values),
}


class Request(HttpRequest):
    """A request that has passed a check. `study` and `role` are set by `role_required`."""

    user: User
    study: Study
    role: str


def role_in(study: Study, user: User) -> str | None:
    """An admin is an owner of every study."""
    if user.is_superuser:
        return Role.OWNER
    return Member.objects.filter(study=study, user=user).values_list("role", flat=True).first()


def holds(role: str | None, needed: Role | None) -> bool:
    return role in _HOLDERS[needed]


def studies_of(user: User, needed: Role | None = None) -> QuerySet[Study]:
    if user.is_superuser:
        return Study.objects.all()
    return Study.objects.filter(members__user=user, members__role__in=_HOLDERS[needed])


def _mark(view: AnyView, access: str) -> AnyView:
    view.access = access  # type: ignore[attr-defined]
    return view


def public(view: AnyView) -> AnyView:
    """Needs no login: open to all, or guarded by a code or token that the view itself checks."""
    return _mark(view, "public")


def signed_in(view: View) -> View:
    return _mark(never_cache(login_required(view)), "signed-in")


def admin_required(view: View) -> View:
    @wraps(view)
    def checked(request: Request, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not request.user.is_superuser:
            raise PermissionDenied
        return view(request, *args, **kwargs)

    return _mark(signed_in(checked), "admin")


def role_required(needed: Role | None, *, to_change: Role | None = None) -> Callable[[View], View]:
    """Turn the route's `slug` into the view's `study`. None admits any member.

    `to_change` is the role for requests other than GET and HEAD. A viewer can never make those.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def checked(request: Request, slug: str, **kwargs: Any) -> HttpResponseBase:
            study = Study.objects.filter(slug=slug).first()
            role = role_in(study, request.user) if study else None
            if study is None or role is None:
                raise Http404  # Not 403, which would tell an outsider that the study exists.
            request.study, request.role = study, role
            reading = request.method in ("GET", "HEAD")
            if not holds(role, needed if reading else to_change or needed) or (role == Role.VIEWER and not reading):
                raise PermissionDenied
            return view(request, study, **kwargs)

        return _mark(signed_in(checked), needed or "member")

    return decorate


def body_limit(size: int) -> Callable[[AnyView], AnyView]:
    """The most bytes that a request to this view may carry, if not the default of 8 MiB."""

    def decorate(view: AnyView) -> AnyView:
        view.body_limit = size  # type: ignore[attr-defined]
        return view

    return decorate
