"""Discord's rate limits, with the headers that announce them.

Discord documents the headers and the 50 requests a second. It documents no route's size, so these are model values.
"""

import re
import time
from dataclasses import dataclass

from tests.support.loopback.faults import too_many_requests

GLOBAL_PER_SECOND = 50


@dataclass
class Limit:
    """So many requests in so many seconds. The pattern's group is the channel, token or server that has a bucket."""

    pattern: str
    requests: int
    seconds: float


@dataclass
class Bucket:
    remaining: int
    resets_at: float


class RateLimits:
    """A test may change or add to `routes`. `refused` has the line of each request that got a 429."""

    def __init__(self):
        self.routes = {
            "post": Limit(r"POST .*/channels/(\d+)/messages$", 5, 5),
            "edit": Limit(r"PATCH .*/channels/(\d+)/messages/", 5, 5),
            "token": Limit(r"/webhooks/\d+/([^/]+)", 5, 2),
            "commands": Limit(r"PUT .*/applications/(.*)/commands$", 2, 60),
        }
        self.refused = []
        self._buckets = {}

    def admit(self, line, *, counts_globally):
        """Count a request like `POST /api/v10/channels/1/messages`. Return its headers, or raise a 429."""
        if counts_globally:
            self._take(line, self._bucket("global", GLOBAL_PER_SECOND, 1), is_global=True)
        for name, limit in self.routes.items():
            if found := re.search(limit.pattern, line):
                bucket = self._bucket((name, found[1]), limit.requests, limit.seconds)
                self._take(line, bucket, is_global=False)
                wait = max(0, bucket.resets_at - time.time())
                return {
                    "X-RateLimit-Bucket": name,
                    "X-RateLimit-Limit": str(limit.requests),
                    "X-RateLimit-Remaining": str(bucket.remaining),
                    "X-RateLimit-Reset": f"{bucket.resets_at:.3f}",
                    "X-RateLimit-Reset-After": f"{wait:.3f}",
                }
        return None

    def _bucket(self, key, requests, seconds):
        if key not in self._buckets or self._buckets[key].resets_at <= time.time():
            self._buckets[key] = Bucket(requests, time.time() + seconds)
        return self._buckets[key]

    def _take(self, line, bucket, *, is_global):
        if not bucket.remaining:
            self.refused.append(line)
            raise too_many_requests(max(0.001, bucket.resets_at - time.time()), is_global=is_global)
        bucket.remaining -= 1
