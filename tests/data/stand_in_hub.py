"""A stand-in for the Hugging Face Hub on loopback, which the real client can push to and read from."""

import base64
import hashlib
import json
import re
import socket
import threading
import uuid
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, unquote, urlsplit

import pytest
from huggingface_hub import HfFileSystem, close_session, constants

REPO = r"(?P<repo>[^/]+/[^/]+)"
API = rf"/api/(?:dataset|model)s/{REPO}"
HANG_UP = "hang up"


class Refusal(Exception):
    """Its arguments are a status and the Hub's name for the error."""


def sha256(content):
    return hashlib.sha256(content).hexdigest()


def is_large(path):
    return path.endswith((".parquet", ".png", ".safetensors"))


def oid(path, content):
    return sha256(content) if is_large(path) else hashlib.sha1(b"blob %d\0" % len(content) + content).hexdigest()


@dataclass
class Repo:
    """`commits` has each revision's files, oldest first. `store` has the large files by hash, committed or not."""

    private: bool
    gated: str | bool = False
    commits: dict = field(default_factory=dict)
    store: dict = field(default_factory=dict)
    names: dict = field(default_factory=dict)

    def commit(self, files):
        self.commits[revision := sha256(uuid.uuid4().bytes)[:40]] = files
        return revision

    def at(self, revision=None):
        revision = list(self.commits)[-1] if revision in (None, "main") else revision
        if revision not in self.commits:
            raise Refusal(404, "RevisionNotFound")
        return revision, self.commits[revision]

    @property
    def files(self):
        return self.at()[1]


class Hub:
    """`calls` lists the routes that were asked for. `faults` has, by route, what to do at its next calls.

    A fault is None, a status to answer with, or HANG_UP: to do the work and close without an answer.
    """

    def __init__(self):
        self.repos, self.calls, self.faults, self.bytes_served, self.url = {}, [], {}, 0, None

    def add(self, name, private, files=None):
        self.repos[name] = Repo(private)
        self.repos[name].commit({".gitattributes": b"*.parquet filter=lfs\n", **(files or {})})
        return self.repos[name]

    def create(self, body):
        request = json.loads(body)
        name = f"{request['organization']}/{request['name']}"
        status = 409 if name in self.repos else 200
        if status == 200:
            self.add(name, request.get("visibility") == "private")
        return status, {"url": f"{self.url}/{'datasets/' if request.get('type') == 'dataset' else ''}{name}"}

    def validate(self, body):
        return 200, {}

    def info(self, body, repo, revision=None):
        revision, files = repo.at(revision)
        name = next(name for name, one in self.repos.items() if one is repo)
        siblings = [{"rfilename": path} for path in files]
        return 200, {"id": name, "sha": revision, "private": repo.private, "gated": repo.gated, "siblings": siblings}

    def settings(self, body, repo):
        request = json.loads(body)
        repo.gated = request.get("gated", repo.gated)
        repo.private = request["visibility"] == "private" if "visibility" in request else repo.private
        return 200, {}

    def tree(self, body, repo, revision, folder=None):
        return 200, [
            entry
            for entry in _entries(repo.at(revision)[1])
            if entry["path"].startswith(f"{folder}/" if folder else "")
        ]

    def paths(self, body, repo, revision):
        return 200, [
            entry for entry in _entries(repo.at(revision)[1]) if entry["path"] in parse_qs(body.decode())["paths"]
        ]

    def preupload(self, body, repo):
        paths = [file["path"] for file in json.loads(body)["files"]]
        known = {path: oid(path, content) for path, content in repo.files.items()}
        modes = {path: "lfs" if is_large(path) else "regular" for path in paths}
        return 200, {
            "files": [{"path": p, "uploadMode": modes[p], "shouldIgnore": False, "oid": known.get(p)} for p in paths]
        }

    def batch(self, body, repo):
        name = next(name for name, one in self.repos.items() if one is repo)
        objects = json.loads(body)["objects"]
        for one in objects:
            if one["oid"] not in repo.store:
                one["actions"] = {"upload": {"href": f"{self.url}/store/{name}/{one['oid']}"}}
        return 200, {"transfer": "basic", "objects": objects}

    def put(self, body, repo, digest):
        if sha256(body) != digest:
            raise Refusal(400, "Damaged")
        repo.store[digest] = body
        return 200, {}

    def commit(self, body, repo):
        head, files = repo.at()[0], dict(repo.files)
        for line in map(json.loads, body.splitlines()):
            key, value = line["key"], line["value"]
            if key == "header" and value.get("parentCommit", head) != head:
                raise Refusal(412, "Moved")
            if key == "file":
                files[value["path"]] = base64.b64decode(value["content"])
            elif key == "lfsFile":
                files[value["path"]], repo.names[value["oid"]] = repo.store[value["oid"]], value["path"]
            elif key == "deletedFile" and files.pop(value["path"], None) is None:
                raise Refusal(404, "EntryNotFound")
        revision = repo.commit(files)
        return 200, {"commitUrl": f"{self.url}/datasets/any/name/commit/{revision}", "commitOid": revision}

    def squash(self, body, repo):
        files, repo.commits = repo.files, {}
        repo.commit(files)
        return 200, {}

    def stored(self, body, repo):
        common = {"pushedAt": "2026-01-01T00:00:00.000Z", "size": 1, "oid": "0"}
        return 200, [common | {"fileOid": digest, "filename": repo.names.get(digest, "")} for digest in repo.store]

    def erase(self, body, repo):
        for digest in json.loads(body)["deletions"]["sha"]:
            del repo.store[digest]
        return 200, {}

    def resolve(self, body, repo, revision, path):
        revision, files = repo.at(revision)
        if path not in files:
            raise Refusal(404, "EntryNotFound")
        return 200, files[path], {"ETag": f'"{oid(path, files[path])}"', "X-Repo-Commit": revision}


def _entries(files):
    folders = {path.rpartition("/")[0] for path in files} - {""}
    entries = [{"type": "directory", "path": folder, "oid": "0"} for folder in folders]
    for path, content in files.items():
        large = {"lfs": {"oid": sha256(content), "size": len(content), "pointerSize": 130}} if is_large(path) else {}
        entries.append({"type": "file", "path": path, "size": len(content), "oid": oid(path, content)} | large)
    return entries


ROUTES = {
    "create": "POST /api/repos/create",
    "validate": "POST /api/validate-yaml",
    "info": rf"GET {API}(?:/revision/(?P<revision>\w+))?",
    "settings": f"PUT {API}/settings",
    "tree": rf"GET {API}/tree/(?P<revision>\w+)(?:/(?P<folder>.*))?",
    "paths": rf"POST {API}/paths-info/(?P<revision>\w+)",
    "preupload": f"POST {API}/preupload/main",
    "batch": rf"POST (?:/datasets)?/{REPO}\.git/info/lfs/objects/batch",
    "put": rf"PUT /store/{REPO}/(?P<digest>\w+)",
    "commit": f"POST {API}/commit/main",
    "squash": f"POST {API}/super-squash/main",
    "stored": f"GET {API}/lfs-files",
    "erase": f"POST {API}/lfs-files/batch",
    "resolve": rf"(?:GET|HEAD) (?:/datasets)?/{REPO}/resolve/(?P<revision>\w+)/(?P<path>.+)",
}


class Handler(BaseHTTPRequestHandler):
    def serve(self):
        hub, body = self.server.hub, self.rfile.read(int(self.headers.get("Content-Length", 0)))
        line = f"{self.command} {unquote(urlsplit(self.path).path)}"
        route = next((name for name, pattern in ROUTES.items() if re.fullmatch(pattern, line)), None)
        hub.calls.append(route)
        fault = hub.faults[route].pop(0) if hub.faults.get(route) else None
        try:
            if isinstance(fault, int) or route is None:
                raise Refusal(fault or 404, "Fault")
            named = re.fullmatch(ROUTES[route], line).groupdict()
            if "repo" in named and named["repo"] not in hub.repos:
                raise Refusal(404, "RepoNotFound")
            status, content, *headers = getattr(hub, route)(
                body, **named | ({"repo": hub.repos[named["repo"]]} if named else {})
            )
        except Refusal as refusal:
            status, code = refusal.args
            limit = {"RateLimit": '"api";r=0;t=7'} if status == 429 else {}
            content, headers = {"error": code}, [{"X-Error-Code": code} | limit]
        if fault != HANG_UP:
            self.answer(status, content, *headers)

    def answer(self, status, content, headers=None):
        if not isinstance(content, bytes):
            content, headers = json.dumps(content).encode(), {"Content-Type": "application/json", **(headers or {})}
        elif span := re.fullmatch(r"bytes=(\d+)-(\d+)", self.headers.get("Range", "")):
            status, content = 206, content[int(span[1]) : int(span[2]) + 1]
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(content)}).items():
            self.send_header(name, value)
        self.end_headers()
        if self.command != "HEAD":
            self.server.hub.bytes_served += len(content)
            self.wfile.write(content)

    do_GET = do_HEAD = do_POST = do_PUT = serve

    def log_message(self, *arguments):
        pass


def _allow_only(address, patch):
    """Any other look-up or connection fails the test. Xet is off, since its client does not use Python's sockets."""

    def guarded(real, address_in):
        def call(*arguments, **options):
            if address_in(arguments) != address:
                pytest.fail(f"A test tried to reach {address_in(arguments)}, which is not the stand-in Hub.")
            return real(*arguments, **options)

        return call

    patch.setattr(socket, "getaddrinfo", guarded(socket.getaddrinfo, lambda arguments: arguments[:2]))
    for name in ("connect", "connect_ex"):
        patch.setattr(socket.socket, name, guarded(getattr(socket.socket, name), lambda arguments: arguments[1]))
    patch.setattr(constants, "HF_HUB_DISABLE_XET", True)
    patch.setenv("NO_PROXY", "*")
    patch.setenv("no_proxy", "*")


@contextmanager
def stand_in_hub(cache):
    """While this lasts, the client knows no other Hub, has no real token, and caches in `cache`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server, pytest.MonkeyPatch.context() as patch:
        hub = server.hub = Hub()
        hub.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        _allow_only(server.server_address, patch)
        patch.setenv("HF_TOKEN", "hf_stand_in")
        settings = {
            "ENDPOINT": hub.url,
            "HUGGINGFACE_CO_URL_TEMPLATE": hub.url + "/{repo_id}/resolve/{revision}/{filename}",
            "HF_HUB_CACHE": str(cache),
            "HF_HUB_OFFLINE": False,
            "HF_HUB_DISABLE_TELEMETRY": True,
        }
        for name, value in settings.items():
            patch.setattr(constants, name, value)
        close_session()  # a connection that is already open would get past the guard
        HfFileSystem.clear_instance_cache()
        try:
            yield hub
        finally:
            close_session()
            server.shutdown()
