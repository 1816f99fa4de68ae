"""JSON in and out, and the one form that every refusal takes."""

import json
from collections.abc import Callable, Coroutine
from typing import Any

from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from equity.errors import InputError, quote

REFUSED = InputError, HTTPException, RequestValidationError, ClientDisconnect

_JSON = "application/json"
_FAULTS = {
    "missing": "{} is missing",
    "extra_forbidden": "unknown argument {}",
    "string_type": "{} must be text",
    "list_type": "{} must be a list",
}


def reply(content: Any, status: int = 200) -> Response:
    return Response(json.dumps(content, allow_nan=False), status, media_type=_JSON)


def refusal(message: str, status: int, field: str | None = None) -> Response:
    return reply({"detail": message, "field": field}, status)


async def refuse(request: Request, error: Exception) -> Response:
    """The answer to one of `REFUSED`."""
    if isinstance(error, HTTPException):
        response = refusal(error.detail, error.status_code)
        response.headers.update(error.headers or {})
        return response
    if isinstance(error, RequestValidationError):
        # A misspelt argument is also a missing one, and the spelling is the cause.
        fault = min(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
        field = next(iter(fault["loc"][1:]), None)
        subject = "the request" if field is None else quote(field)
        wording = _FAULTS.get(fault["type"])
        message = wording.format(subject) if wording else f"{subject}: {fault['msg']}"
        return refusal(message, 422, field)
    return refusal(str(error), 422, getattr(error, "field", None))


class JsonRoute(APIRoute):
    """Says why a body cannot be read, which the framework does not."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handler = super().get_route_handler()

        async def checked(request: Request) -> Response:
            if self.body_field:
                await _check_json(request)
            return await handler(request)

        return checked


async def _check_json(request: Request) -> None:
    if request.headers.get("content-type", "").partition(";")[0].strip().lower() != _JSON:
        raise HTTPException(415, f"send JSON, with the header Content-Type: {_JSON}")
    try:
        found = json.loads(await request.body(), object_pairs_hook=_once_each, parse_int=_integer)
    except InputError:
        raise
    except RecursionError:
        raise HTTPException(400, "the JSON is nested too deeply") from None
    except ValueError as fault:
        raise HTTPException(400, f"the request is not JSON: {fault}") from None
    if not isinstance(found, dict):
        raise InputError(f"the request must be a JSON object, not {quote(found)}")


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = {}
    for name, value in pairs:
        if name in found:
            raise InputError(f"{quote(name)} is given twice", name)
        found[name] = value
    return found


def _integer(digits: str) -> int:
    if len(digits) > 500:  # Python refuses to read the longest
        raise InputError(f"the number {quote(digits)} is too long")
    return int(digits)
