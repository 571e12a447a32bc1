"""One shape for every refusal: `{"error": {"code", "message"}}`, with `fields` when some of them were wrong."""

from typing import Any

from django.http import Http404
from rest_framework import exceptions, serializers
from rest_framework.response import Response
from rest_framework.views import exception_handler

from mtbias.errors import UserError

CODES = {400: "invalid", 401: "not_authenticated", 403: "forbidden", 404: "not_found", 405: "method_not_allowed"}


class ErrorDetailSerializer(serializers.Serializer[Any]):
    code = serializers.CharField(help_text="Stable, for programs.")
    message = serializers.CharField(help_text="The cause, for people.")

    def get_fields(self) -> dict[str, Any]:
        return super().get_fields() | {
            "fields": serializers.DictField(required=False, help_text="What is wrong with each.")
        }


class ErrorSerializer(serializers.Serializer[Any]):
    error = ErrorDetailSerializer()


class Conflict(exceptions.APIException):
    status_code = 409
    default_code = "conflict"


def respond_to(error: Exception, context: Any) -> Response | None:
    if isinstance(error, UserError):
        return Response({"error": {"code": "refused", "message": str(error)}}, status=400)
    if isinstance(error, RecursionError):
        error = exceptions.ParseError("The request is nested too deeply.")
    if isinstance(error, Http404):
        error = exceptions.NotFound("There is nothing here, or it belongs to a study that you are not in.")
    response = exception_handler(error, context)
    if response is not None:
        detail = getattr(error, "detail", "Your role does not allow this.")
        shape: dict[str, Any] = {"code": CODES.get(response.status_code) or getattr(error, "default_code", "failed")}
        shape["message"] = _first_message(detail)
        response.data = {"error": shape | ({"fields": detail} if isinstance(detail, dict) else {})}
    return response


def _first_message(detail: Any) -> str:
    if isinstance(detail, list):
        detail = detail[0] if detail and isinstance(detail[0], str) else dict(enumerate(detail))
    if not isinstance(detail, dict):
        return str(detail)
    name, problem = next((name, problem) for name, problem in detail.items() if problem)
    return _first_message(problem) if name in ("non_field_errors", "__all__") else f"{name}: {_first_message(problem)}"
