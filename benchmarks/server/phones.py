"""A phone that keeps rule 1: it sends each record until a receipt names it."""

import http.client
import json
import random
import secrets
import time
import uuid
from collections import Counter
from typing import Any

from benchmarks.server.installation import Installation

PATIENCE_SECONDS = 900


class Phone:
    def __init__(self, installation: Installation, code: str) -> None:
        self.connection = installation.connect()
        self.headers = {"Authorization": f"Bearer {secrets.token_hex(24)}", "Content-Type": "application/json"}
        self.person = str(uuid.uuid4())
        self.received: set[str] = set()
        self.outcomes: Counter[str] = Counter()
        self.seconds: list[float] = []
        consent = {"id": str(uuid.uuid4()), "kind": "consent", "version": 1, "take_part": True}
        self.insist({"invite": code, "records": [consent]})
        self.received.clear()
        self.outcomes.clear()
        self.seconds.clear()

    def answers(self, items: list[int]) -> list[dict[str, Any]]:
        now = int(time.time() * 1000)
        return [
            {"id": str(uuid.uuid4()), "item": item, "version": 1, "seq": seq, "at": now, "ms": 4000}
            | {"values": {"biased": "yes" if random.random() < 0.1 else "no"}}
            for seq, item in enumerate(items)
        ]

    def post(self, body: dict[str, Any]) -> tuple[str, dict[str, Any]]:
        """One try: the status, or `cut` if no reply came, and the reply."""
        started = time.perf_counter()
        try:
            self.connection.request(
                "POST", "/j/sync", json.dumps(body | {"common": {"person": self.person}}).encode(), self.headers
            )
            response = self.connection.getresponse()
            outcome, content = str(response.status), response.read()
            reply = json.loads(content) if content.startswith(b"{") else {}
        except (OSError, http.client.HTTPException):
            self.connection.close()
            outcome, reply = "cut", {}
        self.seconds.append(time.perf_counter() - started)
        self.outcomes[outcome] += 1
        self.received.update(reply.get("received", ()))
        return outcome, reply

    def insist(self, body: dict[str, Any]) -> dict[str, Any]:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            outcome, reply = self.post(body)
            if outcome == "200":
                return reply
            time.sleep(random.uniform(0.2, 0.6))
        raise TimeoutError(f"No receipt in {PATIENCE_SECONDS} s: {dict(self.outcomes)}")

    def send(self, records: list[dict[str, Any]], at_a_time: int) -> None:
        for start in range(0, len(records), at_a_time):
            self.insist({"records": records[start : start + at_a_time]})


def audit(study: Any, phones: list[Phone]) -> dict[str, Any]:
    """What the database holds, against what the phones were told."""
    from django.db.models import Sum

    stored = Counter(study.answers.values_list("record_id", flat=True).iterator())
    acknowledged = set().union(*(phone.received for phone in phones))
    pairs = study.answers.values("participant", "item").distinct().count()
    return {
        "acknowledged": len(acknowledged),
        "lost": len(acknowledged - set(stored)),
        "doubled": sum(stored.values()) - len(stored),
        "miscounted": abs((study.items.aggregate(all=Sum("people"))["all"] or 0) - pairs),
        "replies": dict(sum((phone.outcomes for phone in phones), Counter())),
    }
