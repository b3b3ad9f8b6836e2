"""Ways for a call to go wrong. Each takes the call, and a function that would carry it out."""

import math
import time

from aiohttp import web

VIA = {"Via": "1.1 google"}  # By its absence, discord.py knows that Cloudflare answered.


def failure(status, *, carried_out=False):
    def fail(call, carry_out):
        if carried_out:
            carry_out()
        return web.Response(status=status, text="<html>Something broke</html>")

    return fail


def hang_up(call, carry_out):
    call.transport.abort()
    return web.Response(status=500)


def never_answer(call, carry_out):
    call.transport.write = call.transport.writelines = lambda _: None
    return web.Response(status=500)


def cloudflare_limit(seconds):
    return lambda *_: web.Response(
        status=429, text="Slow down", headers={"Retry-After": str(seconds)}
    )


class RateLimit:
    """Refuses its first call, and any other that comes before the time is up."""

    def __init__(self, seconds, *, is_global=False):
        self._seconds, self._is_global = seconds, is_global
        self.ends = None

    def __call__(self, call, carry_out):
        self.ends = self.ends or time.time() + self._seconds
        wait = math.ceil((self.ends - time.time()) * 1000) / 1000
        if wait <= 0:
            return carry_out()
        headers = {"Retry-After": str(math.ceil(wait)), **VIA}
        if self._is_global:
            headers |= {"X-RateLimit-Global": "true", "X-RateLimit-Scope": "global"}
        else:
            headers |= {
                "X-RateLimit-Scope": "user",
                "X-RateLimit-Bucket": call.route,
                "X-RateLimit-Limit": "5",
                "X-RateLimit-Remaining": "0",
                "X-RateLimit-Reset": str(self.ends),
                "X-RateLimit-Reset-After": str(wait),
            }
        body = {
            "message": "You are being rate limited.",
            "retry_after": wait,
            "global": self._is_global,
        }
        return json_response(body, 429, headers)


class Bucket:
    """So many calls in a window that opens with the first. Every answer says what is left."""

    def __init__(self, name, limit, seconds, clock):
        self._name, self._limit, self._seconds, self._clock = name, limit, seconds, clock
        self._ends = self._left = 0

    def __call__(self, call, carry_out):
        now = self._clock()
        if now >= self._ends:
            self._ends, self._left = now + self._seconds, self._limit
        wait = round(self._ends - now, 3)
        if self._left:
            self._left -= 1
            response = carry_out()
        else:
            response = RateLimit(wait)(call, carry_out)
        response.headers.update(
            {
                "X-RateLimit-Bucket": self._name,
                "X-RateLimit-Limit": str(self._limit),
                "X-RateLimit-Remaining": str(self._left),
                "X-RateLimit-Reset": str(time.time() + wait),
                "X-RateLimit-Reset-After": str(wait),
            }
        )
        return response


def json_response(body, status=200, headers=VIA):
    response = web.json_response(body, status=status, headers=headers)
    response.headers["Content-Type"] = "application/json"  # discord.py accepts no charset here.
    return response
