"""Servers on loopback: the real ones that `.ci/servers` starts, and small ones of the tests' own."""

import hashlib
import os
import socket
import threading
from contextlib import closing, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qsl, unquote, urlsplit

import pytest


def address(name):
    variable = f"AKN_TEST_{name.upper()}"
    if variable not in os.environ:
        pytest.skip(f'{variable} is not set; run: eval "$(.ci/servers start)"')
    return os.environ[variable]


class Request(NamedTuple):
    method: str
    path: str
    params: dict
    headers: dict
    body: bytes


@contextmanager
def serving(answer):
    """Gives the URL of a server. `answer` takes a Request, and returns a status, a body and perhaps headers."""

    class Handler(BaseHTTPRequestHandler):
        def respond(self):
            url, body = urlsplit(self.path), self.rfile.read(int(self.headers.get("Content-Length", 0)))
            request = Request(self.command, unquote(url.path), dict(parse_qsl(url.query)), dict(self.headers), body)
            status, content, *headers = answer(request)
            self.send_response(status)
            for header in (*headers, ("Content-Length", len(content))):
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(content)

        do_GET = do_PUT = do_POST = do_DELETE = respond

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


class BaseXSession:
    """BaseX's own client protocol, with the account that a new server has."""

    def __init__(self):
        host, port = address("basex").split(":")
        self.socket = socket.create_connection((host, int(port)), 60)
        self.stream = self.socket.makefile("rb")
        realm, nonce = self._string().decode().split(":")
        digest = hashlib.md5(f"admin:{realm}:admin".encode()).hexdigest()
        self.socket.sendall(f"admin\0{hashlib.md5((digest + nonce).encode()).hexdigest()}\0".encode())
        assert self.stream.read(1) == b"\0"

    def run(self, command):
        self.socket.sendall(command.encode() + b"\0")
        result = self._string()
        self._check()
        return result

    def replace(self, path, content):
        self.socket.sendall(b"\x0c%b\0%b\0" % (path.encode(), content))
        self._check()

    def close(self):
        self.stream.close()
        self.socket.close()

    def _check(self):
        info = self._string()
        if self.stream.read(1) != b"\0":
            raise OSError(info.decode())

    def _string(self):
        return b"".join(iter(lambda: self.stream.read(1) or b"\0", b"\0"))


def basex_rest(request):
    """Debian builds BaseX without its REST layer. This hands each request to the real database as that layer does.

    Parsing, storing, querying and serialising, and so the trimming of white space, are BaseX's own.
    """
    root, _, rest = request.path.strip("/").partition("/")
    database, _, path = rest.partition("/")
    params, declared = dict(request.params), 'xmlns:rest="http://basex.org/rest"'
    if root != "rest":
        return 404, b""
    if not database:
        return 200, f"<rest:databases {declared}/>".encode()
    with closing(BaseXSession()) as session:
        creates = request.method == "PUT" and not path
        if not creates and session.run(f"XQUERY db:exists('{database}')") == b"false":
            return 404, b""
        query = params.pop("query", None)
        try:
            for name, value in params.items():
                session.run(f"SET SERIALIZER indent={value}" if name == "indent" else f"SET {name} {value}")
            session.run(f"CREATE DB {database}" if creates else f"OPEN {database}")
            if request.method == "PUT":
                if path:
                    session.replace(path, request.body)
                return 201, b""
            if request.method == "DELETE":
                return 200, session.run(f"DELETE {path}")
            listing = (
                f"<rest:database {declared} name='{database}'>"
                f"{{ db:list('{database}', '{path}') ! <rest:resource>{{ . }}</rest:resource> }}</rest:database>"
            )
            fetch = f"if (db:exists('{database}', '{path}')) then db:open('{database}', '{path}') else {listing}"
            return 200, session.run(f"XQUERY {query or fetch}")
        except OSError as error:
            return 400, str(error).encode()
