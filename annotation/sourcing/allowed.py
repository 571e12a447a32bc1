"""The models and the endpoint that an admin lets researchers use."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.db import transaction

from annotation import audit
from annotation.installation import (
    ALLOWED_MODELS,
    ENDPOINT_SETTING,
    check_model_allowed,
    current_endpoint,
    get_setting,
    set_setting,
)
from annotation.models.accounts import User
from mtbias.bengali.methods.settings import ENDPOINT
from mtbias.models.endpoint import Endpoint


def allowed_models() -> list[str]:
    return list(get_setting(ALLOWED_MODELS, []))


@transaction.atomic
def allow_models(*, names: Iterable[str], by: User | None) -> None:
    listed = list(dict.fromkeys(name.strip() for name in names if name.strip()))
    set_setting(ALLOWED_MODELS, listed)
    audit.record(by=by, action="models.allowed", models=listed)


def check_models(method: str, settings: Mapping[str, Any]) -> None:
    """Refuse settings that name a model which is not allowed. Jobs ask again, as the list may have changed."""
    for key in ("model", "translator"):
        name = settings.get(key)
        if name is not None and (method, key, name) != ("generation", "model", ENDPOINT) and (name or key == "model"):
            check_model_allowed(name)


@transaction.atomic
def set_endpoint(*, url: str, model: str, key: str, by: User | None) -> None:
    """An empty key keeps the old one, unless the address has changed: it must not go to another host unasked."""
    old = current_endpoint()
    endpoint = Endpoint(url, model, key or (old.key if old and old.url == url else ""))
    set_setting(ENDPOINT_SETTING, {"url": endpoint.url, "model": endpoint.model, "key": endpoint.key})
    audit.record(by=by, action="endpoint.set", subject=url, model=model)


@transaction.atomic
def remove_endpoint(*, by: User | None) -> None:
    set_setting(ENDPOINT_SETTING, {})
    audit.record(by=by, action="endpoint.removed")
