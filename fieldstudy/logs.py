"""One JSON object for each log line, with nothing in it that a participant said or could be known by."""

import json
import logging
import traceback
from datetime import UTC, datetime

FIELDS = ("method", "route", "status", "ms", "job", "kind")


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, object] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
        }
        if request := getattr(record, "request", None):
            # Django's own message quotes the path, and paths hold join codes and invitation tokens.
            match = getattr(request, "resolver_match", None)
            line |= {"message": "request failed", "route": match.route if match else None}
            line["status"] = getattr(record, "status_code", None)
        else:
            line["message"] = record.getMessage()
        line |= {field: getattr(record, field) for field in FIELDS if hasattr(record, field)}
        if record.exc_info and (error := record.exc_info[1]):
            # An exception's message may quote an answer, so only its type and place are kept.
            frames = traceback.extract_tb(error.__traceback__)
            line["error"] = f"{type(error).__module__}.{type(error).__qualname__}"
            line["trace"] = [f"{frame.filename}:{frame.lineno} {frame.name}" for frame in frames]
        return json.dumps(line, default=str)
