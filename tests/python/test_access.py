import http.server
import os
import ssl
import subprocess
import threading
import traceback
from unittest import mock

import sluice
from serving import PATIENCE_SECONDS, POND, ServedTest


class Redirecting(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.paths.append(self.path)
        self.send_response(302)
        self.send_header("Location", "/elsewhere")
        self.end_headers()

    def log_message(self, *_):
        pass


class Access(ServedTest):
    def start_other_server(self):
        other = http.server.HTTPServer(("127.0.0.1", 0), Redirecting)
        other.paths = []
        threading.Thread(target=other.serve_forever).start()
        self.addCleanup(other.server_close)
        self.addCleanup(other.shutdown)
        return f"http://127.0.0.1:{other.server_port}", other.paths

    def test_a_signed_token_carries_its_claims(self):
        self.pond()
        client = self.connect_as("play", world="pond", player="zoë", ops=["dye"], dye=(1, 0, 0))
        self.assertEqual([world.name for world in client.worlds()], ["pond"])
        world = client.world("pond")
        self.assertEqual(world.dye([2, 0, 0], [1, 0.5]).tick, 1)
        self.assert_fails("permission_denied", "dye", world.dye, [0, 1, 0], [1, 0.5])
        self.assert_fails("permission_denied", "valve", world.valve, "tap", 0)
        self.assert_fails("unauthenticated", "expired", self.connect_as, "view", ttl=-100)
        self.assert_fails("unauthenticated", "token", sluice.connect, self.server.url)
        self.assertRaisesRegex(ValueError, "32 bytes", sluice.sign_token, "short", "view")

    def test_a_link_and_a_token_from_a_file_both_work(self):
        url = self.server.url
        for arguments in ([f"{url}/w/first#token={self.token}"], [f"{url}/", f"{self.token}\r\n"]):
            self.assertEqual(repr(sluice.connect(*arguments)), f"<Client of {url} as admin>")

    def test_no_error_or_repr_shows_the_token(self):
        url, token, world = self.server.url, self.token, self.pond()
        texts = [repr(vars(each)) for each in (self.client, world, world.batch(), world.events())]
        self.server.stop()
        for arguments in (
            [token, url],
            [url, f"{token}\nX: y"],
            [f"{url}/?token={token}"],
            [f"http://me:{token}@{self.server.address}"],
        ):
            try:
                sluice.connect(*arguments)
            except (ValueError, sluice.Unreachable) as error:
                texts.append(traceback.format_exc() + repr(error))
        self.assertEqual(len(texts), 8)
        self.assertNotIn(token.rpartition(".")[2], "".join(texts))

    def test_the_environments_proxies_are_not_used(self):
        proxy, paths = self.start_other_server()
        proxies = dict.fromkeys(("http_proxy", "HTTP_PROXY", "https_proxy", "all_proxy"), proxy)
        with mock.patch.dict(os.environ, {**proxies, "no_proxy": "none", "NO_PROXY": "none"}):
            world = sluice.connect(self.server.url, self.token).world("first")
            snapshot = next(world.frames("dye", timeout=PATIENCE_SECONDS))
        self.assertEqual((snapshot["dye"].shape, paths), ((16, 16, 3), []))

    def test_a_prefix_is_kept_and_a_redirect_is_not_followed(self):
        url, paths = self.start_other_server()
        self.assert_fails("unreachable", "302", sluice.connect, f"{url}/fluid/", self.token)
        self.assertEqual(paths, ["/fluid/v1/caller"])

    def test_tls_needs_a_trusted_certificate(self):
        certificate, key = str(self.folder / "certificate.pem"), str(self.folder / "key.pem")
        command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes"
        command += " -subj /CN=sluice -addext subjectAltName=IP:127.0.0.1"
        files = ["-out", certificate, "-keyout", key]
        subprocess.run(command.split() + files, check=True, capture_output=True)
        url = self.serve("--tls-cert", certificate, "--tls-key", key).url

        self.assert_fails("unreachable", "certificate", sluice.connect, url, self.token)
        client = sluice.connect(url, self.token, tls=ssl.create_default_context(cafile=certificate))
        world = client.create("pond", POND, paused=True)
        frames = world.frames("dye", timeout=PATIENCE_SECONDS)
        world.step(2)
        self.assertGreater(next(each for each in frames if each.tick == 2)["dye"].max(), 1)
