import assert from "node:assert/strict";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import type { IncomingMessage } from "node:http";
import { get } from "node:https";
import { test } from "node:test";
import { makeCertificate } from "./support/certificate.ts";
import { temporaryFolder, withDeadline } from "./support/program.ts";
import { Server, startServer } from "./support/server.ts";
import { Wire } from "./support/wire.ts";

async function fetchTrusting(ca: Buffer, url: string, headers = {}): Promise<IncomingMessage> {
  const [response] = await withDeadline(
    once(get(url, { ca, headers, agent: false }), "response"),
    url,
  );
  return response;
}

test("TLS carries downloads and streams, and plain HTTP gets nothing", async (t) => {
  const { cert, flags } = makeCertificate();
  const server = await startServer(t, { args: flags });
  assert.match(server.url, /^https:/);
  const field = await fetchTrusting(cert, `${server.url}/v1/worlds/sandbox/fields/dye.npy`);
  let size = 0;
  for await (const piece of field) size += piece.length;
  assert.ok(size > 1e6);
  assert.equal(size, Number(field.headers["content-length"]));

  const plain = await Wire.open(server);
  plain.sendHead("GET /healthz");
  await plain.closed();
  assert.doesNotMatch(plain.unread, /ok/);

  const stream = await fetchTrusting(cert, `${server.url}/v1/events`, {
    accept: "text/event-stream",
  });
  let text = "";
  const stopped = server.stop();
  for await (const piece of stream) text += piece;
  assert.match(text, /^id: 0\n\n.*event: close/s);
  await stopped;
});

test("SIGHUP takes up a new certificate, and keeps the old one if that is bad", async (t) => {
  const folder = temporaryFolder();
  const old = makeCertificate(folder);
  const server = await startServer(t, { args: old.flags });
  const health = `${server.url}/healthz`;
  writeFileSync(old.keyPath, makeCertificate().key);
  server.program.child.kill("SIGHUP");
  await server.program.logs(/keeping the certificate.*not the certificate's key/);
  assert.equal((await fetchTrusting(old.cert, health)).resume().statusCode, 200);

  const renewed = makeCertificate(folder);
  server.program.child.kill("SIGHUP");
  await server.program.logs(/read the certificate/);
  assert.equal((await fetchTrusting(renewed.cert, health)).resume().statusCode, 200);
  await assert.rejects(fetchTrusting(old.cert, health), /self.signed/);
});

test("a client that never finishes its handshake is closed", async (t) => {
  const server = await startServer(t, { args: makeCertificate().flags });
  const [mute, halting] = [await Wire.open(server), await Wire.open(server)];
  halting.socket.write(Buffer.from([0x16, 3, 1]));
  await Promise.all([mute.closed(), halting.closed()]);
  assert.equal(mute.unread + halting.unread, "");
});

test("a certificate or a key that is of no use is named", async () => {
  const { certPath, keyPath } = makeCertificate();
  for (const [args, message] of [
    [["--tls-cert", certPath], /go together/],
    [["--tls-cert", `${certPath}x`, "--tls-key", keyPath], /--tls-cert: cannot read/],
    [["--tls-cert", keyPath, "--tls-key", keyPath], /--tls-cert: .* no usable PEM/],
    [["--tls-cert", certPath, "--tls-key", makeCertificate().keyPath], /not the certificate's key/],
  ] as const) {
    const { status, stderr } = await Server.launch({ args: [...args] }).outcome();
    assert.equal(status, 2);
    assert.match(stderr, message);
  }
});
