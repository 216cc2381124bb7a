import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { temporaryFolder } from "./support/program.ts";
import {
  assertFailure,
  type Json,
  POND,
  Server,
  startServer,
  suiteServer,
} from "./support/server.ts";
import { Socket } from "./support/socket.ts";
import { Wire } from "./support/wire.ts";

const PROXY = ["--trusted-proxy", "127.0.0.1"];
const DAB = { op: "dye", at: [1, 0.5], dye: [1, 0, 0] };

const from = (address: string) => ({ "x-forwarded-for": address });

async function askHealth(wire: Wire, ...headers: string[]) {
  wire.sendHead("GET /healthz", ...headers);
  return wire.answer();
}

/** Opens a connection that has been let in, and stays open. */
async function occupy(server: Server, localAddress?: string, ...headers: string[]): Promise<Wire> {
  const wire = await Wire.open(server, localAddress);
  assert.equal((await askHealth(wire, ...headers)).status, 200);
  return wire;
}

describe("connections", () => {
  test("are limited for each address, whatever an untrusted header says", async (t) => {
    const server = await startServer(t, { args: ["--max-connections-per-address", "2"] });
    const first = await occupy(server);
    await occupy(server);
    const third = await Wire.open(server);
    const refusal = await askHealth(third, "X-Forwarded-For: 192.0.2.1");
    assertFailure(refusal, 429, "resource_exhausted", /at most 2 connections, and 127\.0\.0\.1/);
    await third.closed();
    await occupy(server, "127.0.0.2");

    first.sendHead("GET /healthz", "Connection: close");
    await first.closed();
    await occupy(server);
  });

  test("of a mute address cannot fill the server", async (t) => {
    const args = ["--max-connections-per-address", "2", "--max-connections", "20"];
    const server = await startServer(t, { args });
    for (let count = 0; count < 60; count++) await Wire.open(server, "127.0.0.2");
    await occupy(server);
  });

  test("are limited in all", async (t) => {
    const server = await startServer(t, { args: ["--max-connections", "2"] });
    await occupy(server);
    await occupy(server, "127.0.0.2");
    assertFailure(
      await askHealth(await Wire.open(server, "127.0.0.3")),
      503,
      "unavailable",
      /no room/,
    );
  });

  test("through a trusted proxy count for its clients, who cannot forge their address", async (t) => {
    const server = await startServer(t, { args: PROXY });
    for (let count = 0; count < 256; count++)
      await occupy(server, undefined, `X-Forwarded-For: 10.0.0.${count}, 192.0.2.1`);
    const refusal = await Socket.refusal(server, "sandbox", { headers: from("192.0.2.1") });
    assertFailure(refusal, 429, "resource_exhausted", /256 connections, and 192\.0\.2\.1/);
    await Socket.open(server, "sandbox", { headers: from("192.0.2.1, 192.0.2.2") });
  });

  test("need a proxy's range to be one", async () => {
    const outcome = await Server.launch({ args: ["--trusted-proxy", "10.0.0.0/33"] }).outcome();
    assert.equal(outcome.status, 2);
    assert.match(outcome.stderr, /--trusted-proxy takes an address or a range/);
  });
});

test("worlds share --max-memory, and a deleted one gives its part back", async (t) => {
  const server = await startServer(t, { args: ["sandbox", "--max-memory", "100"] });
  const body = { ...POND, cells: [1024, 768] };
  const put = (name: string) => server.request("PUT", `/v1/worlds/${name}?paused=1`, { body });
  assert.equal((await put("first")).status, 201);
  assertFailure(await put("second"), 429, "resource_exhausted", /needs \d+ MB .* \d+ MB left/);
  await server.request("DELETE", "/v1/worlds/first");
  assert.equal((await put("second")).status, 201);
});

describe("a flood", () => {
  const server = suiteServer({ args: [...PROXY, "--anonymous", "play", "--max-commands", "50"] });

  test("gets refusals, each with its id, and others get answers", async () => {
    const world = await server.createWorld(POND, { paused: false });
    const open = (sub: string) =>
      Socket.open(server, world, { token: server.token("play", { sub }) });
    const [flooder, other] = [await open("flooder"), await open("other")];
    const count = 20_000;
    for (let id = 0; id < count; id++) flooder.ws.send(JSON.stringify({ ...DAB, id }));
    assert.equal((await other.ask(DAB)).ok, true);

    await flooder.next((message) => message.id === count - 1);
    const replies = flooder.unread.filter((message: Json) => "id" in message);
    const refused = replies.filter((reply) => !reply.ok);
    assert.equal(replies.length, count - 1);
    assert.ok(replies.length - refused.length >= 90 && refused.length > count / 2);
    for (const { error } of refused) assert.equal(error.code, "resource_exhausted");
    assert.equal((await other.ask(DAB)).ok, true);
  });

  test("of plain requests spends only its own address's quota", async () => {
    const path = `/v1/worlds/${await server.createWorld()}`;
    const post = (address: string, body: unknown) =>
      server.request("POST", `${path}/commands`, { token: null, headers: from(address), body });
    assert.equal((await post("192.0.2.1", Array(4000).fill({ op: "cursor" }))).status, 200);
    assertFailure(
      await post("192.0.2.1", [DAB]),
      429,
      "resource_exhausted",
      /50 commands a second/,
    );
    const read = (query: string) =>
      server.get(path + query, { token: null, headers: from("192.0.2.1") });
    assertFailure(await read(""), 429, "resource_exhausted", /a second/);
    assertFailure(await read(`?guest=${"g".repeat(16)}`), 429, "resource_exhausted", /a second/);
    assert.equal((await post("192.0.2.2", [DAB])).status, 200);
  });
});

test("a kick closes the socket, outlasts a restart, and leaves the name as text", async (t) => {
  const options = { data: temporaryFolder() };
  const first = await startServer(t, options);
  const world = await first.createWorld();
  const player = '<b>ann</b>\n"sluice: forged';
  const token = first.token("play", { sub: player });
  const [kicked, witness] = [
    await Socket.open(first, world, { token }),
    await Socket.open(first, world),
  ];
  assert.equal((await first.command(world, "kick", { player, seconds: 600 })).status, 200);
  assert.equal((await kicked.closed()).code, 4403);
  assert.equal((await witness.nextOf("change")).player, player);
  assert.doesNotMatch((await first.stop()).stderr, /^"?sluice: forged/m);

  const second = await startServer(t, options);
  assertFailure(await Socket.refusal(second, world, { token }), 403, "permission_denied", /kicked/);
  await second.command(world, "kick", { player, seconds: 0 });
  await Socket.open(second, world, { token });
});
