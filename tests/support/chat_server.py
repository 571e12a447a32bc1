"""A stand-in for an OpenAI-compatible service, on loopback."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer


def completion(text, finish_reason="stop"):
    return 200, {}, json.dumps({"choices": [{"message": {"content": text}, "finish_reason": finish_reason}]})


@contextmanager
def chat_server(*replies):
    """Gives these in turn, and the last one from then on. Each is a text, or (status, headers, body), or a function
    that makes either from the request.
    """

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            sent = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            server.requests.append({"path": self.path, "key": self.headers["Authorization"], **sent})
            reply = replies[min(len(server.requests), len(replies)) - 1]
            reply = reply(sent) if callable(reply) else reply
            status, headers, body = completion(reply) if isinstance(reply, str) else reply
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body.encode())

        def log_message(self, *arguments):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.url = [], f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
