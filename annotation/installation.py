"""What an admin has chosen for the whole installation."""

from typing import Any

from annotation.models.accounts import Setting
from mtbias.errors import UserError
from mtbias.models.endpoint import Endpoint

ALLOWED_MODELS = "allowed_models"
ENDPOINT_SETTING = "endpoint"


def get_setting(name: str, default: Any = None) -> Any:
    row = Setting.objects.filter(name=name).first()
    return row.value if row else default


def set_setting(name: str, value: Any) -> None:
    """None forgets the setting."""
    if value is None:
        Setting.objects.filter(name=name).delete()
    else:
        Setting.objects.update_or_create(name=name, defaults={"value": value})


def check_model_allowed(name: str) -> None:
    """A name from a browser or the API could be any folder on the server, or any download."""
    if name not in get_setting(ALLOWED_MODELS, []):
        raise UserError("The model “{name}” is not one that an admin has allowed.", name=name)


def current_endpoint() -> Endpoint | None:
    stored = get_setting(ENDPOINT_SETTING)
    return Endpoint(**stored) if stored else None
