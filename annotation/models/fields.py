"""Columns that keep a message's template and arguments, so that it is translated when shown."""

import json
from typing import Any

from django.db import models

from mtbias.messages import Message, pack, storable, unpack

_OPENING = '{"$message": '


class MessageField(models.TextField):  # type: ignore[type-arg]
    """One message. Plain text is stored, and read back, as it is."""

    def get_prep_value(self, value: Any) -> Any:
        if isinstance(value, Message) and value:
            return json.dumps(pack(storable(value)), ensure_ascii=False)
        return super().get_prep_value(storable(value) if isinstance(value, str) else value)

    def from_db_value(self, value: Any, expression: Any, connection: Any) -> Any:
        return unpack(json.loads(value)) if value and value.startswith(_OPENING) else value


class MessagesField(models.JSONField):  # type: ignore[type-arg]
    """JSON with messages anywhere in it."""

    def get_prep_value(self, value: Any) -> Any:
        return super().get_prep_value(pack(value))

    def from_db_value(self, value: Any, expression: Any, connection: Any) -> Any:
        return unpack(super().from_db_value(value, expression, connection))
