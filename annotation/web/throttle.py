"""Slowing guesses. Only failures count, and they drain away, so a village behind one address is never locked out."""

import ipaddress
import time
from dataclasses import dataclass

from django.conf import settings
from django.db.models import F, QuerySet
from django.db.models.functions import Greatest, Least
from django.http import HttpRequest

from annotation.clock import SKEW
from annotation.models.accounts import Throttle
from annotation.tokens import token_hash


@dataclass(frozen=True)
class Limit:
    """`burst` tries at once, and then one every `seconds`."""

    name: str
    burst: int
    seconds: float

    def _key(self, who: str) -> str:
        return token_hash(f"{settings.SECRET_KEY}:{self.name}:{who}")

    @property
    def _longest(self) -> float:
        """The most that anyone can owe. Tries that arrive together can pass the burst, but never this."""
        return 2 * self.burst * self.seconds

    def _owed(self, who: str) -> QuerySet[Throttle]:
        """A time further off than can be owed was written while the clock ran fast, and has expired."""
        latest = time.time() + self._longest + SKEW.total_seconds()
        return Throttle.objects.filter(key=self._key(who), clear_at__lte=latest)

    def wait(self, who: str) -> float:
        """Seconds until `who` may try again; 0 if they may now."""
        clear_at = self._owed(who).values_list("clear_at", flat=True).first() or 0
        return max(clear_at - time.time() - (self.burst - 1) * self.seconds, 0)

    def spend(self, who: str) -> None:
        now, key = time.time(), self._key(who)
        Throttle.objects.bulk_create([Throttle(key=key, clear_at=now)], ignore_conflicts=True)
        later = Least(Greatest(F("clear_at"), now) + self.seconds, now + self._longest)
        if not self._owed(who).update(clear_at=later):
            Throttle.objects.filter(key=key).update(clear_at=now + self.seconds)


WRONG_CODES = Limit("code", burst=60, seconds=2)
WRONG_LOGINS = Limit("login", burst=60, seconds=2)
WRONG_PASSWORDS = Limit("password", burst=5, seconds=30)


def address_of(request: HttpRequest) -> str:
    address = str(request.META.get("REMOTE_ADDR", ""))
    if settings.UTHAN_DOMAIN:
        # The last entry is the one that our own proxy wrote.
        address = request.headers.get("X-Forwarded-For", address).rsplit(",", 1)[-1].strip()
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    # One IPv6 subscriber has a whole /64.
    return str(parsed.ipv4_mapped or ipaddress.ip_network((parsed, 64), strict=False))
