"""A scripted OpenAI-compatible server on loopback."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace


def completion(content, finish_reason="stop", **message):
    choice = {"message": {"role": "assistant", "content": content, **message}, "finish_reason": finish_reason}
    return 200, {"choices": [choice], "model": "served-1", "usage": {"total_tokens": 7}}


class Server(ThreadingHTTPServer):
    request_queue_size = 64


@contextmanager
def mock_server(respond):
    """`respond(call)` gives (status, body) or (status, body, headers). Yields the server's `url` and its `calls`.

    A call has the request's `path`, `headers` and `body`, its prompt as `text`, and which `attempt` at it this is.
    """
    calls, lock = [], threading.Lock()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            text = body["messages"][-1]["content"][-1]["text"]
            with lock:
                attempt = 1 + sum(call.body["messages"] == body["messages"] for call in calls)
                call = SimpleNamespace(path=self.path, headers=self.headers, body=body, text=text, attempt=attempt)
                calls.append(call)
            status, answer, *headers = respond(call)
            with suppress(ConnectionError):  # the client may have stopped waiting
                self.send_response(status)
                for name, value in dict(*headers).items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write((answer if isinstance(answer, str) else json.dumps(answer)).encode())

        def log_message(self, *_):
            pass

    with Server(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield SimpleNamespace(url=f"http://127.0.0.1:{server.server_port}/v1", calls=calls)
        finally:
            server.shutdown()
