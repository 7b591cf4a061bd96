"""Talking to a server over HTTP: credentials, retries, and errors that give no secret away."""

import os
import random
import re
import time
from base64 import b64encode
from collections.abc import Collection, Generator, Iterator, Mapping
from contextlib import suppress
from datetime import UTC
from email.utils import parsedate_to_datetime
from typing import Any, NamedTuple
from urllib.parse import quote

import httpx

from ...errors import InputError, UsageError

PASSING = frozenset({408, 429, 500, 502, 503, 504})
"""The statuses of temporary faults, after which a request is retried."""
DEFAULT_RETRIES = 4

_FIRST_PAUSE, _LONGEST_PAUSE = 0.5, 60.0
_LONGEST_WAIT = 900.0
"""A server that asks for more seconds of patience than this is taken to be unavailable."""
_OUTAGE = 3
"""After this many requests in a row have found the server unavailable, the rest fail at once."""


class Access(NamedTuple):
    """The environment variables that hold the credentials for a kind of server, and how to advise on them."""

    user: str
    password: str
    token: str
    remedy: str
    example: str


PUBLISHING = Access(
    "AKN_PUBLISH_USER",
    "AKN_PUBLISH_PASSWORD",
    "AKN_PUBLISH_TOKEN",
    "set AKN_PUBLISH_USER and AKN_PUBLISH_PASSWORD, or AKN_PUBLISH_TOKEN, to an account that may write there",
    "http://localhost:9200/name, with any password in AKN_PUBLISH_PASSWORD",
)


class RepositoryError(InputError):
    """A server cannot be reached, or refuses something."""

    status: int | None = None
    """The status of the server's last answer, if it gave one."""


class _DigestAuth(httpx.DigestAuth):
    def auth_flow(self, request: httpx.Request) -> Generator[httpx.Request, httpx.Response, None]:
        try:
            yield from super().auth_flow(request)
        except (KeyError, ValueError, NotImplementedError, httpx.ProtocolError) as error:
            raise RepositoryError("the server asks for an unsupported form of Digest authentication") from error


class Server:
    """A connection to an HTTP server. Its `url` has neither credentials nor a query, and may be shown."""

    def __init__(
        self, url: str, *, retries: int = DEFAULT_RETRIES, access: Access = PUBLISHING, patience: float = 300
    ) -> None:
        given, self._access = _parse(url, access), access
        self.url = str(given.copy_with(userinfo=b"", query=None, fragment=None)).rstrip("/")
        self._retries, self._away = retries, 0
        self._busy_until = 0.0
        """The end of the wait that the server last asked for, which holds for every thread."""
        self._params = dict(given.params)
        user = given.username or os.environ.get(access.user, "")
        password = given.password or os.environ.get(access.password, "")
        token = os.environ.get(access.token, "").strip()
        if not (token.isascii() and token.isprintable()):
            raise UsageError(f"{access.token} holds characters that a token cannot have")
        if password and not user:
            raise UsageError(f"there is a password but no user; set {access.user}")
        basic = b64encode(os.fsencode(f"{user}:{password}")).decode() if user else ""
        authorization = f"Bearer {token}" if token else f"Basic {basic}" if basic else None
        # A URL with a user and no password is a way to give a key.
        secrets = [token, basic, password or given.username, *self._params.values()]
        forms = {form for secret in secrets if secret for form in (secret, quote(os.fsencode(secret), safe=""))}
        self._secrets = sorted(forms | {form.replace("/", "\\/") for form in forms}, key=len, reverse=True)
        headers = {"Authorization": authorization} if authorization else {}
        self._account = (os.fsencode(user), os.fsencode(password)) if user and not token else None
        # Once the server has sent a Digest challenge, the answer to it replaces the Basic header.
        digest = _DigestAuth(*self._account) if self._account else None
        self._client = httpx.Client(
            auth=digest, headers=headers, timeout=httpx.Timeout(patience, connect=10), limits=httpx.Limits()
        )

    def request(
        self,
        method: str,
        url: str,
        *,
        allow: Collection[int] = (),
        params: Mapping[str, str] | None = None,
        **options: Any,
    ) -> httpx.Response:
        """Send a request with httpx's options. Raises RepositoryError if it fails with a status not in `allow`.

        A temporary fault is retried, so the request must be safe to repeat. Redirects are not followed.
        """
        if self.is_away:
            raise RepositoryError(f"not sent, since {self.url} has stopped answering")
        response, cause = None, ""
        for pause in self.pauses():
            self.wait(max(pause, self._busy_until - time.monotonic()))
            try:
                response = self._send(method, url, params={**self._params, **(params or {})}, **options)
            except httpx.HTTPError as error:
                response, cause = None, f"cannot reach {self.url}: {self.quote(str(error) or type(error).__name__)}"
                continue
            if response.is_success or response.status_code in allow:
                self._away = 0
                return response
            cause = self._refusal(response)
            if response.status_code not in PASSING:
                break
            if (seconds := _retry_after(response)) > _LONGEST_WAIT:
                cause += f"; it asks to wait {seconds / 60:,.0f} minutes"
                break
            self._busy_until = max(self._busy_until, time.monotonic() + seconds)
        # A 500 may concern only this request, so it does not count as an outage.
        is_away = response is None or response.status_code in PASSING - {500}
        self._away = self._away + 1 if is_away else 0
        failure = RepositoryError(cause)
        failure.status = None if response is None else response.status_code
        raise failure

    @property
    def is_away(self) -> bool:
        return self._away >= _OUTAGE

    def wait(self, seconds: float) -> None:
        time.sleep(seconds)

    def pauses(self) -> Iterator[float]:
        """Seconds to wait before each try: none, and then about twice as long each time."""
        yield 0
        for attempt in range(self._retries):
            yield min(_FIRST_PAUSE * 2 ** min(attempt, 10), _LONGEST_PAUSE) * random.uniform(0.75, 1)

    def quote(self, said: str) -> str:
        """Shorten a server's message to one line, and hide the credentials, which some servers echo."""
        for secret in self._secrets:
            said = said.replace(secret, "***")
        said = re.sub(r"(?<=response=)\S+", "***", said)  # A password can be guessed from Digest's hash of it.
        return " ".join(re.sub(r"<[^<>]{0,200}>|[\x00-\x1f\x7f-\x9f]", " ", said[:5000]).split())[:300]

    def close(self) -> None:
        self._client.close()

    def _send(self, method: str, url: str, **options: Any) -> httpx.Response:
        response = self._client.request(method, url, **options)
        if self._account and response.status_code == 401 and "WWW-Authenticate" not in response.headers:
            # Virtuoso gives its Digest challenge only to a request without credentials.
            del response.request.headers["Authorization"]
            self._client.auth = _DigestAuth(*self._account)
            return self._client.send(response.request)
        return response

    def _refusal(self, response: httpx.Response) -> str:
        answer = f"{self.url} answered {response.status_code} {httpx.codes.get_reason_phrase(response.status_code)}"
        if response.status_code in (401, 403):
            return f"{answer}; {self._access.remedy}"
        if response.is_redirect:
            return f"{answer}; give the address that it redirects to"
        return f"{answer}: {self.quote(response.text)}".removesuffix(": ")


def _parse(url: str, access: Access) -> httpx.URL:
    """Parse a server's URL. The error does not repeat it, since a password in it could not be found and hidden."""
    with suppress(httpx.InvalidURL, UnicodeError):
        parsed = httpx.URL(url)
        # An @ after the host is the end of a password that has a slash in it.
        if parsed.scheme in ("http", "https") and parsed.host and not re.search("//[^/?#]*[/?#].*@", url):
            return parsed
    raise UsageError(f"the URL cannot be read; write it like {access.example}")


def _retry_after(response: httpx.Response) -> float:
    """The seconds to wait, which the header gives as a number or as a date (RFC 9110, section 10.2.3)."""
    said = response.headers.get("Retry-After", "")
    if re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", said):
        return float(said)
    with suppress(ValueError, OverflowError):
        date = parsedate_to_datetime(said)
        return date.replace(tzinfo=date.tzinfo or UTC).timestamp() - time.time()
    return 0
