"""serve.py FOLDER PORT: serves a folder to this machine alone. Port 0 takes any that is free."""

import sys
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer


class Handler(SimpleHTTPRequestHandler):
    def end_headers(self) -> None:
        # Or a browser may pair a rebuilt game's script with its old WebAssembly.
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def log_request(self, code: int | str = "-", size: int | str = "-") -> None:
        """Only errors are worth a line."""


def main(folder: str, port: int) -> None:
    try:
        server = ThreadingHTTPServer(("127.0.0.1", port), partial(Handler, directory=folder))
    except OSError as error:
        sys.exit(f"Cannot serve on port {port}: {error.strerror}. Try examples/play web PORT.")
    print(f"Open http://localhost:{server.server_port}/ to play. Ctrl+C stops.", flush=True)
    with server, suppress(KeyboardInterrupt):
        server.serve_forever()


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
