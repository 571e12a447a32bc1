"""Secrets that stand for a phone, an invitation or a script. Only their hashes are stored."""

import hashlib
import secrets


def new_token() -> str:
    return secrets.token_urlsafe(24)


def token_hash(token: str) -> str:
    """A fast hash is enough: a token has 192 random bits."""
    return hashlib.sha256(token.encode(errors="surrogatepass")).hexdigest()
