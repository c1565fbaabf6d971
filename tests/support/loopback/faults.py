"""Discord's errors, and a way to have chosen requests meet them."""

import asyncio
import re
from dataclasses import dataclass, field

UNAUTHORIZED = (401, 0, "401: Unauthorized")
MISSING_ACCESS = (403, 50001, "Missing Access")
NOT_FOUND = (404, 0, "404: Not Found")
UNKNOWN_CHANNEL = (404, 10003, "Unknown Channel")
UNKNOWN_MESSAGE = (404, 10008, "Unknown Message")
UNKNOWN_WEBHOOK = (404, 10015, "Unknown Webhook")
UNKNOWN_INTERACTION = (404, 10062, "Unknown interaction")
ALREADY_ANSWERED = (400, 40060, "Interaction has already been acknowledged.")
INVALID_TOKEN = (401, 50027, "Invalid Webhook Token")
CALLBACK = "/callback$"


class Rejection(Exception):
    def __init__(self, status, code, message, headers=None, **details):
        super().__init__(message)
        self.status = status
        self.headers = headers
        self.body = {"message": message, "code": code, **details}


def too_many_requests(retry_after, *, is_global=False):
    # Without Via, discord.py takes a 429 for a ban by Cloudflare and does not retry.
    headers = {"Via": "1.1 google", "Retry-After": str(retry_after), "X-RateLimit-Scope": "user"}
    if is_global:
        headers |= {"X-RateLimit-Global": "true", "X-RateLimit-Scope": "global"}
    details = {"retry_after": retry_after, "global": is_global}
    return Rejection(429, 0, "You are being rate limited.", headers, **details)


@dataclass
class Fault:
    """`lost` holds the bodies of the rejected requests, and `spent` is set after the last of them.

    If it is `delivered`, Discord does what was asked, and only its reply goes wrong.
    """

    rejection: Rejection
    pattern: str
    times: int
    delivered: bool = False
    lost: list = field(default_factory=list)
    spent: asyncio.Event = field(default_factory=asyncio.Event)


class Faults:
    """A pattern is a regular expression, sought in a line like `POST /api/v10/channels/1/messages`."""

    def __init__(self):
        self.reject_token = False
        self.armed = []
        self.stalled = None
        """The requests that match this pattern are never answered."""
        self.unconfirmed = None
        """The requests that match this pattern are carried out, and then never answered."""
        self.stalling = asyncio.Event()

    def reject(self, rejection, pattern=CALLBACK, times=1, *, delivered=False):
        self.armed.append(Fault(rejection, pattern, times, delivered))
        return self.armed[-1]

    def rate_limit(self, pattern=CALLBACK, times=1, retry_after=0.05, *, is_global=False):
        return self.reject(too_many_requests(retry_after, is_global=is_global), pattern, times)

    def server_error(self, pattern=CALLBACK, times=1, status=500, *, delivered=False):
        """discord.py tries again after any of these on an interaction's routes, but not after a 503 on the others."""
        return self.reject(Rejection(status, 0, f"{status}: Server Error"), pattern, times, delivered=delivered)

    def unknown_interaction(self, pattern=CALLBACK, times=1):
        return self.reject(Rejection(*UNKNOWN_INTERACTION), pattern, times)

    async def strike(self, request, body, *, delivered=False):
        """Raise the rejection of the first fault that waits for this request, before or after it is carried out."""
        line = f"{request.method} {request.path}"
        stalled = self.unconfirmed if delivered else self.stalled
        if stalled and re.search(stalled, line):
            self.stalling.set()
            while request.transport:  # noqa: ASYNC110 - aiohttp offers nothing to await
                await asyncio.sleep(0.01)
            raise ConnectionResetError
        for index, fault in enumerate(self.armed):
            if fault.delivered == delivered and re.search(fault.pattern, line):
                fault.lost.append(body)
                if len(fault.lost) >= fault.times:
                    del self.armed[index]
                    fault.spent.set()
                raise fault.rejection
