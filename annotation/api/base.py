"""What every API view shares: the token, the role, paging, and reading a request."""

from collections.abc import Sequence
from typing import Any, ClassVar, cast

from django.conf import settings
from django.db.models import QuerySet
from django.forms import BaseForm
from django.http import Http404
from django.views.decorators.cache import never_cache
from drf_spectacular.openapi import AutoSchema
from rest_framework import exceptions, serializers
from rest_framework.authentication import TokenAuthentication
from rest_framework.generics import GenericAPIView
from rest_framework.pagination import Cursor, CursorPagination
from rest_framework.parsers import BaseParser, JSONParser, MultiPartParser
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.api.errors import ErrorSerializer, respond_to
from annotation.api.tokens import user_of
from annotation.models.accounts import User
from annotation.models.studies import Role, Study
from annotation.web.access import body_limit, holds, public, role_in


class Bearer(TokenAuthentication):
    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> tuple[User, None]:
        if user := user_of(key):
            return user, None
        raise exceptions.AuthenticationFailed("This token is wrong, or has been revoked.")


class Paging(CursorPagination):
    """In the order of creation, so that rows added meanwhile never shift a page."""

    ordering = "pk"
    page_size, page_size_query_param, max_page_size = 100, "limit", 1000

    def decode_cursor(self, request: Request) -> Cursor | None:
        cursor = super().decode_cursor(request)
        position = cursor and cursor.position
        if position is not None and not (
            str(position).isascii() and str(position).isdecimal() and len(str(position)) < 19
        ):
            raise exceptions.NotFound(self.invalid_cursor_message)
        return cursor


class Schema(AutoSchema):
    def get_operation(self, *args: Any, **kwargs: Any) -> Any:
        operation = super().get_operation(*args, **kwargs)
        if operation:
            shape = {"application/json": {"schema": self.resolve_serializer(ErrorSerializer, "response").ref}}
            for status, meaning in (("4XX", "Refused."), ("5XX", "Failed. With 503 or 507, try again later.")):
                operation["responses"][status] = {"description": meaning, "content": shape}
            if isinstance(self.view, StudyView):
                operation.setdefault("x-role", str(self.view.role_for(self.method) or "member"))
        return operation

    def get_tags(self) -> list[str]:
        return [self.view.__module__.rpartition(".")[2]]


class ApiView(GenericAPIView[Any]):
    """Tokens only, never cookies, so that no other site can make a browser call it."""

    authentication_classes = [Bearer]
    parser_classes: Sequence[type[BaseParser]] = [JSONParser]
    pagination_class = Paging
    schema = Schema()

    @classmethod
    def as_view(cls, **options: Any) -> Any:
        view = public(never_cache(super().as_view(**options)))
        return body_limit(settings.UTHAN_MAX_UPLOAD_BYTES)(view) if MultiPartParser in cls.parser_classes else view

    def get_exception_handler(self) -> Any:
        return respond_to

    @property
    def user(self) -> User:
        return cast(User, self.request.user)

    def read(self, shape: type[serializers.Serializer[Any]], data: Any = None) -> dict[str, Any]:
        given = shape(data=self.request.data if data is None else data)
        given.is_valid(raise_exception=True)
        # A misspelt field would otherwise be ignored in silence.
        if data is None and (unknown := sorted(set(given.initial_data) - set(given.fields))):
            raise exceptions.ValidationError({ascii(name)[1:-1]: ["There is no such field."] for name in unknown})
        return dict(given.validated_data)

    def check(self, form: BaseForm) -> None:
        if not form.is_valid():
            raise exceptions.ValidationError({name: list(map(str, problems)) for name, problems in form.errors.items()})

    def page_of(self, rows: QuerySet[Any], shape: type[serializers.BaseSerializer[Any]], **context: Any) -> Response:
        return self.get_paginated_response(shape(self.paginate_queryset(rows), many=True, context=context).data)


class StudyView(ApiView):
    """Turns the route's `slug` into `self.study`, for a user who holds the role."""

    reading: ClassVar[Role | None] = Role.VIEWER
    changing: ClassVar[Role] = Role.RESEARCHER
    study: Study

    def role_for(self, method: str | None) -> Role | None:
        return self.reading if method in SAFE_METHODS else self.changing

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        study = Study.objects.filter(slug=kwargs["slug"]).first()
        role = role_in(study, self.user) if study else None
        if study is None or role is None:
            raise Http404
        if not holds(role, self.role_for(request.method)):
            raise exceptions.PermissionDenied(f"This needs the role {self.role_for(request.method)} in the study.")
        self.study = study


class Shape(serializers.Serializer[Any]):
    """A body that is not one of the tables."""
