"""Access tokens, as docs/access.md specifies them."""

from __future__ import annotations

import base64
import hmac
import json
import math
import time
from typing import Iterable, Literal

SHORTEST_SECRET_BYTES = 32


def sign_token(
    secret: str | bytes,
    role: Literal["view", "play", "admin"],
    *,
    ttl: float = 86400,
    world: str | None = None,
    player: str | None = None,
    ops: Iterable[str] | None = None,
    dye: Iterable[float] | None = None,
) -> str:
    """A token that lasts `ttl` seconds. `world`, `ops` and `dye` narrow what it may do.

    `secret` is the server's SLUICE_SECRET, or its file `secret` without the final line break.
    """
    key = secret.encode() if isinstance(secret, str) else secret
    if len(key) < SHORTEST_SECRET_BYTES:
        raise ValueError(f"a server's secret has at least {SHORTEST_SECRET_BYTES} bytes")
    if isinstance(ops, str):
        raise ValueError("ops must be a list of names")
    claims = {
        "role": role,
        "exp": math.ceil(time.time() + ttl),
        "world": world,
        "sub": player,
        "ops": None if ops is None else list(ops),
        "dye": None if dye is None else [float(channel) for channel in dye],
    }
    given = {name: value for name, value in claims.items() if value is not None}
    header = {"alg": "HS256", "typ": "JWT"}
    signed = ".".join(base64url(json.dumps(part).encode()) for part in (header, given))
    return f"{signed}.{base64url(hmac.digest(key, signed.encode(), 'sha256'))}"


def base64url(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).decode().rstrip("=")
