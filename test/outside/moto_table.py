"""moto's DynamoDB on a free loopback port. It prints its address, and ends when its input closes."""

import logging
import sys
import threading

from moto.moto_server.werkzeug_app import create_backend_app
from werkzeug.serving import make_server

app = create_backend_app("dynamodb")
one_at_a_time = threading.Lock()


def serialised(environ, start_response):
    """moto checks a condition and then writes with no lock, whereas DynamoDB does both as one."""
    with one_at_a_time:
        return app(environ, start_response)


logging.getLogger("werkzeug").setLevel(logging.ERROR)
server = make_server("127.0.0.1", 0, serialised, threaded=True)
threading.Thread(target=server.serve_forever, daemon=True).start()
print(f"http://127.0.0.1:{server.port}", flush=True)
sys.stdin.read()
