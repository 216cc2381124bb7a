import assert from "node:assert/strict";
import { createHmac } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { createServer as createSecureServer } from "node:https";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { type TestContext, test } from "node:test";
import { type Certificate, makeCertificate } from "./support/certificate.ts";
import { goalScene, scoreGoal } from "./support/goals.ts";
import { folderWith, sluice, temporaryFolder, withDeadline } from "./support/program.ts";
import { assertFailure, type Json, Server, startServer } from "./support/server.ts";
import { SECRET } from "./support/tokens.ts";

const SCENE = goalScene({ webhook: "scores" });

interface Post {
  request: IncomingMessage;
  response: ServerResponse;
  text: string;
  event: Json;
}

/** A server of our own on loopback, whose requests wait for the test to answer them. */
class Receiver {
  url = "";
  readonly unread: Post[] = [];
  readonly #news = new EventEmitter();

  static async start(t: TestContext, tls?: Certificate): Promise<Receiver> {
    const receiver = new Receiver();
    const take = async (request: IncomingMessage, response: ServerResponse) => {
      let text = "";
      for await (const piece of request.setEncoding("utf8")) text += piece;
      receiver.unread.push({ request, response, text, event: JSON.parse(text) });
      receiver.#news.emit("any");
    };
    const server = tls ? createSecureServer(tls, take) : createServer(take);
    await once(server.listen(0, "127.0.0.1"), "listening");
    t.after(() => {
      server.close();
      server.closeAllConnections();
    });
    const { port } = server.address() as AddressInfo;
    receiver.url = `${tls ? "https" : "http"}://127.0.0.1:${port}/hook?key=hidden`;
    return receiver;
  }

  get args(): string[] {
    return ["--webhook", `scores=${this.url}`];
  }

  async next(): Promise<Post> {
    while (this.unread.length === 0) await withDeadline(once(this.#news, "any"), "a webhook");
    return this.unread.shift() as Post;
  }

  async answer(status: number, headers: Record<string, string> = {}): Promise<Post> {
    const post = await this.next();
    post.response.writeHead(status, headers).end("thanks");
    return post;
  }
}

function assertSigned({ request: { headers }, text }: Post, secret: string): void {
  const key = Buffer.from(secret.replace(/^whsec_/, ""), "base64");
  const content = `${headers["webhook-id"]}.${headers["webhook-timestamp"]}.${text}`;
  const code = createHmac("sha256", key).update(content).digest("base64");
  assert.equal(headers["webhook-signature"], `v1,${code}`);
  assert.match(`${headers["webhook-id"]}`, /^\w+$/);
  assert.ok(Math.abs(Number(headers["webhook-timestamp"]) - Date.now() / 1000) < 300);
}

const idOf = (post: Post) => post.request.headers["webhook-id"];

test("a webhook gets its own triggers' events, signed with the secret that is printed", async (t) => {
  const receiver = await Receiver.start(t);
  const server = await startServer(t, { args: receiver.args });
  await scoreGoal(server, await server.createWorld(goalScene()));
  const world = await server.createWorld(SCENE);
  await scoreGoal(server, world);

  const print = (name: string) => sluice(["webhook", name], { env: { SLUICE_SECRET: SECRET } });
  const secret = (await print("scores")).stdout.trim();
  assert.match(secret, /^whsec_/);
  assert.notEqual((await print("other")).stdout.trim(), secret);
  for (const event of (await server.get(`/v1/worlds/${world}/events`)).json.events) {
    const post = await receiver.answer(204);
    assert.deepEqual(post.event, event);
    assert.equal(post.request.url, "/hook?key=hidden");
    assert.equal(post.request.headers["content-type"], "application/json");
    assertSigned(post, secret);
  }
});

test("HTTPS needs a trusted certificate, and the operator may choose the secret", async (t) => {
  const certificate = makeCertificate();
  const receiver = await Receiver.start(t, certificate);
  const options = { args: receiver.args, data: temporaryFolder() };
  const doubting = await startServer(t, options);
  await scoreGoal(doubting, await doubting.createWorld(SCENE));
  await doubting.program.logs(/webhook scores failed: .*certificate/);
  await doubting.stop();
  assert.deepEqual(receiver.unread, []);

  const secret = `whsec_${Buffer.alloc(25, 7).toString("base64")}`;
  const env = { SSL_CERT_FILE: certificate.certPath, SLUICE_WEBHOOK_SECRET: secret };
  await startServer(t, { ...options, env });
  assertSigned(await receiver.answer(200), secret);
});

test("an event is tried until it is taken, before the next, and only at its address", async (t) => {
  const [receiver, elsewhere] = [await Receiver.start(t), await Receiver.start(t)];
  const env = { http_proxy: elsewhere.url, no_proxy: undefined, NO_PROXY: undefined };
  const server = await startServer(t, { args: receiver.args, env });
  await scoreGoal(server, await server.createWorld(SCENE));

  const cut = await receiver.next();
  cut.request.socket.destroy();
  const redirected = await receiver.answer(307, { location: elsewhere.url });
  const postponed = await receiver.answer(503, { "retry-after": "3" });
  const taken = await receiver.answer(200);
  const second = await receiver.answer(200);

  assert.deepEqual([redirected, postponed, taken].map(idOf), Array(3).fill(idOf(cut)));
  assert.deepEqual([taken.event.seq, second.event.seq], [1, 2]);
  assert.notEqual(idOf(second), idOf(cut));
  const timeOf = (post: Post) => Number(post.request.headers["webhook-timestamp"]);
  assert.ok(timeOf(taken) - timeOf(postponed) >= 3);
  assert.deepEqual(elsewhere.unread, []);
  const { stderr } = await server.stop();
  assert.match(stderr, /webhook scores failed.*\n.*webhook scores works again/);
  assert.doesNotMatch(stderr, /hidden/);
});

test("a receiver that never answers holds up neither worlds nor other webhooks", async (t) => {
  const [dead, live] = [await Receiver.start(t), await Receiver.start(t)];
  const server = await startServer(t, { args: [...dead.args, "--webhook", `live=${live.url}`] });
  const world = await server.createWorld(SCENE);
  await scoreGoal(server, world);
  const hanging = await dead.next();

  await scoreGoal(server, world);
  await scoreGoal(server, await server.createWorld(goalScene({ webhook: "live" })));
  assert.equal((await live.answer(200)).event.webhook, "live");
  assert.equal(hanging.request.socket.destroyed, false);
  assert.deepEqual(dead.unread, []);
});

test("what was not taken comes after kill -9, though its world was deleted", async (t) => {
  const receiver = await Receiver.start(t);
  const options = { args: receiver.args, data: temporaryFolder() };
  const first = await new Server().start(options);
  const world = await first.createWorld(SCENE);
  await scoreGoal(first, world);
  await scoreGoal(first, world);
  await receiver.answer(200);
  const unanswered = await receiver.next();
  await first.request("DELETE", `/v1/worlds/${world}`);
  first.program.child.kill("SIGKILL");
  await first.program.outcome();

  await startServer(t, options);
  const again = await receiver.answer(200);
  assert.deepEqual([idOf(again), again.text], [idOf(unanswered), unanswered.text]);
  for (const seq of [3, 4]) assert.equal((await receiver.answer(200)).event.seq, seq);
});

test("after 410 a webhook's events wait for a restart", async (t) => {
  const receiver = await Receiver.start(t);
  const options = { args: receiver.args, data: temporaryFolder() };
  const first = await startServer(t, options);
  await scoreGoal(first, await first.createWorld(SCENE));
  await receiver.answer(410);
  await first.program.logs(/webhook scores answered 410/);
  await first.stop();
  await startServer(t, options);
  assert.equal((await receiver.answer(200)).event.seq, 1);
});

test("only an admin may name a webhook, and only one that the operator gave", async (t) => {
  const receiver = await Receiver.start(t);
  const server = await startServer(t, { args: receiver.args });
  const play = { types: ["trigger"], writable: ["goal"] };
  const world = await server.createWorld({ ...SCENE, play });
  const put = (object: object) => ({ op: "put", name: "own", object });
  const send = (command: object, token?: string) =>
    server.command(world, "commands", [command], token);
  const { goal } = SCENE.objects;

  const player = server.token("play");
  const sets = [{ above: -1 }, { webhook: null }].map((values) => ({
    op: "set",
    name: "goal",
    values,
  }));
  for (const command of [put(goal), ...sets])
    assertFailure(await send(command, player), 403, "permission_denied", /webhook/);
  const unknown = { ...goal, webhook: "scorse" };
  // biome-ignore lint/suspicious/noThenProperty: it is a trigger's key
  const putting = (object: object) => put({ ...goalScene().objects.goal, then: [put(object)] });
  for (const command of [put(unknown), putting(unknown)])
    assertFailure(await send(command), 400, "invalid_argument", /no webhook "scorse"/);
  assertFailure(
    await send(put({ ...goal, webhook: receiver.url })),
    400,
    "invalid_argument",
    /webhook/,
  );
  const created = await server.request("PUT", "/v1/worlds/x", { body: goalScene(unknown) });
  assertFailure(created, 400, "invalid_argument", /no webhook/);

  assert.equal((await send(putting(goal), player)).status, 200);
  await scoreGoal(server, world);
  const { events } = (await server.get(`/v1/worlds/${world}/events`)).json;
  assert.match(events.find((event: Json) => event.error).error.message, /webhook needs .* admin/);
});

test("bad flags are named without their URL, and `run` takes any webhook", async () => {
  const scene = join(folderWith({ "w.json": JSON.stringify(SCENE) }), "w.json");
  const url = "http://127.0.0.1:1/hidden";
  for (const [args, env, message] of [
    [["--webhook", url], {}, /NAME=URL/],
    [["--webhook", "a=file:///hidden"], {}, /needs a URL/],
    [["--webhook", `a=${url}`, "--webhook", `a=${url}`], {}, /twice/],
    [["--webhook", `a=${url}`], { SLUICE_WEBHOOK_SECRET: "whsec_hidden" }, /24 to 64 bytes/],
    [[scene], {}, /no webhook "scores"/],
  ] as const) {
    const { status, stderr } = await Server.launch({ args: [...args], env }).outcome();
    assert.equal(status, 2);
    assert.match(stderr, message);
    assert.doesNotMatch(stderr, /hidden/);
  }
  assert.equal((await sluice(["run", scene, "--ticks", "1", "--backend", "cpu"])).status, 0);
});
