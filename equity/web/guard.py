"""What every request must pass: it comes from this machine's own page, and is not too large."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from equity.web.messages import refusal

MAX_BODY = 4_000_000  # bytes
MAX_UPLOAD = 128_000_000
UPLOAD_ROUTE = "/api/review"

_LOOPBACK = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:[0-9]{1,5})?", re.IGNORECASE)
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data: blob:; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        headers, received = Headers(scope=scope), 0
        host, length = headers.get("host", ""), headers.get("content-length", "0")
        limit = MAX_UPLOAD if scope["path"] == UPLOAD_ROUTE else MAX_BODY
        too_large = f"the request is larger than {limit:,} bytes"

        async def counted() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > limit:
                raise HTTPException(413, too_large)
            return message

        async def guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                for name, value in _HEADERS.items():
                    MutableHeaders(scope=message).setdefault(name, value)
            await send(message)

        app = self.app
        # Another site's page can reach loopback, under its own name too if it controls its DNS.
        if not _LOOPBACK.fullmatch(host):
            app = refusal("this server answers only to localhost", 403)
        elif headers.get("origin", f"http://{host}").lower() != f"http://{host}".lower():
            app = refusal("this server answers only its own page", 403)
        elif length.isdecimal() and int(length) > limit:
            app = refusal(too_large, 413)
        await app(scope, counted, guarded)
