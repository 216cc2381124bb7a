import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { makeCertificate } from "../server/support/certificate.ts";
import { startServer } from "../server/support/server.ts";
import { Socket } from "../server/support/socket.ts";
import { suiteBrowser } from "./browser.ts";
import { isRed, linkTo, STILL } from "./pond.ts";

/** Runs in the page. Stirs a world all over, and returns the sizes of its first large frames. */
async function receiveLargeFrames(token: string): Promise<number[]> {
  const route = `wss://${location.host}/v1/worlds/wide/ws`;
  const socket = new WebSocket(`${route}?format=json&fields=dye&token=${token}`);
  const dabs = Array.from({ length: 2000 }, (_, index) => ({
    op: "dye",
    at: [(index * 0.618) % 2, (index * 0.377) % 1],
    radius: 0.01,
    dye: [index % 2, index % 3, index % 5],
  }));
  socket.onopen = () => socket.send(JSON.stringify(dabs));
  const sizes: number[] = [];
  return new Promise((done, fail) => {
    socket.onclose = ({ code }) => fail(new Error(`closed with ${code}`));
    socket.onmessage = ({ data }) => {
      if (data instanceof Blob && data.size > 200_000 && sizes.push(data.size) === 10) done(sizes);
    };
  });
}

describe("on a public port", () => {
  const openTab = suiteBrowser();

  test("TLS carries the page, its picture, and large messages both ways", async (t) => {
    const server = await startServer(t, { args: makeCertificate().flags });
    const tab = await openTab(t, `${server.url}/healthz`, {
      ignoreHTTPSErrors: true,
      allowed: /404/,
    });
    const headers = { authorization: `Bearer ${server.admin}` };
    const ink = { type: "fill", box: { min: [0, 0], max: [1, 1] }, dye: [1, 0, 0] };
    for (const [name, data] of Object.entries({
      wide: { ...STILL, dye_cells: [512, 256], tick_rate: 20 },
      pond: { ...STILL, objects: { ink } },
    })) {
      const made = await tab.page.request.put(`${server.url}/v1/worlds/${name}`, { headers, data });
      assert.equal(made.status(), 201);
    }
    assert.equal((await tab.page.evaluate(receiveLargeFrames, server.admin)).length, 10);
    await tab.page.goto(linkTo(server, "pond"));
    await tab.showsAt([0.5, 0.5], isRed);
  });

  test("labels stay text, and a kicked guest is told why", async (t) => {
    const server = await startServer(t);
    const label = "<img src=x id=forged>";
    const ink = { ...STILL.objects.ink, label };
    const world = await server.createWorld({ ...STILL, objects: { ink } }, { paused: false });
    const witness = await Socket.open(server, world);
    const tab = await openTab(t, linkTo(server, world), { allowed: /403/ });
    await tab.reads(label);
    assert.equal(await tab.page.locator("#forged").count(), 0);

    await tab.drag([1, 0.5], [1.2, 0.5]);
    const { cursors } = await witness.next((message) => message.cursors?.length > 0);
    await server.command(world, "kick", { player: cursors[0].player });
    await tab.reads("kicked you out");
  });
});
