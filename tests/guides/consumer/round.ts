// What a user of the npm package might write, for Node or a browser. package.test.ts runs it.

import {
  type Client,
  connect,
  createWorld,
  deleteWorld,
  type Scene,
  SluiceError,
  signToken,
} from "sluice";

const scene: Scene = {
  kind: "grid",
  size: [2, 1],
  cells: [32, 16],
  objects: {
    tap: { type: "emitter", box: { min: [0, 0], max: [1, 1] }, dye: [1, 0, 0], opening: 0 },
    ink: { type: "probe", point: [0.5, 0.5] },
    goal: { type: "trigger", probe: "ink", above: 0.5 },
  },
};

export async function playRound(url: string, secret: string, world: string) {
  const server = { url, token: await signToken(secret, { role: "admin", sub: "Zoë" }) };
  await createWorld(server, world, scene, { paused: true, ttl: 600 });
  const client = await connect({ ...server, world });
  const events = client.events();
  await client.sendAll([{ op: "valve", name: "tap", opening: 1 }, { op: "step" }]);
  const { value: event } = await events.next();
  const { values } = await client.send({ op: "sample", at: [[0.5, 0.5]] });

  client.subscribe({ fields: ["dye"], codec: "compact" });
  const cells = await client.next("cells");
  const red = cells.values()[3 * (8 * cells.columns + 8)];

  await deleteWorld(server, world);
  const ending = await events.next().catch((error: unknown) => error);
  return {
    player: client.world?.player,
    trigger: event?.trigger,
    isDated: Date.parse(event?.utc ?? "") > 0,
    inks: [values[0], red].map((ink) => ink?.toFixed(1)),
    ending: ending instanceof SluiceError && ending.code,
  };
}

export async function mistakes(client: Client): Promise<void> {
  // @ts-expect-error: there is no such op
  await client.send({ op: "vlave", name: "tap", opening: 1 });
  // @ts-expect-error: an argument is missing
  await client.send({ op: "valve", name: "tap" });
  // @ts-expect-error: an argument has the wrong type
  await client.send({ op: "valve", name: "tap", opening: "wide" });
  // @ts-expect-error: an optional argument is misspelt
  await client.send({ op: "move", name: "hero", to: [1, 1], second: 1 });
  // @ts-expect-error: a point has too few numbers
  client.post({ op: "force", at: [1] });
  // @ts-expect-error: only `sample` has values
  (await client.send({ op: "pause" })).values;
  // @ts-expect-error: there is no such message
  client.on("evnet", () => {});
}
