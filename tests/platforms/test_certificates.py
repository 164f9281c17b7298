"""As a client we trust what the system trusts, even if Python's own OpenSSL trusts nobody."""

import datetime
import http.server
import ipaddress
import json
import ssl
import sys
import threading
from urllib.parse import urlsplit

import pytest
import truststore
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from games.core import InputError
from playground.bots import pyodide, relay


class Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps({"error": "reached"}).encode())

    do_POST = do_GET

    def log_message(self, *_arguments):
        pass


@pytest.fixture
def certificate(tmp_path):
    """A file with a self-signed certificate for loopback, and its key."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
    name, day = x509.Name.from_rfc4514_string("CN=test"), datetime.timedelta(days=1)
    loopback = x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))])
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    signed = builder.add_extension(loopback, critical=False).sign(key, hashes.SHA256())
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain)
    (path := tmp_path / "certificate.pem").write_bytes(signed.public_bytes(pem) + secret)
    return path


@pytest.fixture
def site(certificate, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate)
    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        yield f"https://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture(params=["trusted", "unknown"])
def is_trusted(request, certificate, monkeypatch):
    def system(_protocol):
        return ssl.create_default_context(cafile=certificate)

    if request.param == "trusted":
        monkeypatch.setattr(truststore, "SSLContext", system)
    return request.param == "trusted"


def test_getting_pyodide(site, is_trusted, tmp_path):
    with pytest.raises(InputError, match="hash differs" if is_trusted else "certificate"):
        pyodide.install(tmp_path / "data", site)


def test_the_relays_request_and_socket(site, is_trusted):
    with pytest.raises(relay.RelayError, match="reached" if is_trusted else "certificate"):
        relay._apply(urlsplit(site), {})
    with pytest.raises(OSError, match="200 OK" if is_trusted else "certificate"):
        relay.ServerSocket(urlsplit(site), "/")


def test_the_relay_alone_on_a_mac_takes_the_systems_file(site, certificate, monkeypatch):
    monkeypatch.setitem(sys.modules, "truststore", None)
    monkeypatch.setattr(relay, "_MAC_CERTIFICATES", certificate)
    with pytest.raises(relay.RelayError, match="certificate"):
        relay._apply(urlsplit(site), {})
    monkeypatch.setattr(sys, "platform", "darwin")
    with pytest.raises(relay.RelayError, match="reached"):
        relay._apply(urlsplit(site), {})
