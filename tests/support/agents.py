"""How browsers name themselves. Chromium under such a name shows what the client does, not what that browser does."""

MESSENGER = (
    "Mozilla/5.0 (Linux; Android 11; RMX1931; wv) AppleWebKit/537.36 (KHTML, like Gecko) Version/4.0 "
    "Chrome/93.0.4577.82 Mobile Safari/537.36 [FB_IAB/Orca-Android;FBAV/331.0.0.15.119;]"
)
_IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko)"
IPHONE = f"{_IPHONE} Version/17.5 Mobile/15E148 Safari/604.1"
IPHONE_WEB_VIEW = f"{_IPHONE} Mobile/15E148"
