// @ts-check
// The rules. A character runs to its player's cursor, and leaves a trail of its team's ink.

/** @import { Client, Color, Command, Point, Summary, WorldEvent } from "sluice" */
/** @typedef {"red" | "blue"} Team */
/** @typedef {{ name: string, team: Team, object: string, at: Point, target: Point }} Player */

const RADIUS = 0.07;
const SPEED = 1.2;
const LONGEST_STEP_SECONDS = 0.2;

/** @type {Record<Team, { home: Point, ink: Color }>} */
const TEAMS = {
  red: { home: [0.4, 0.9], ink: [1, 0.03, 0] },
  blue: { home: [2.8, 0.9], ink: [0, 0.12, 1] },
};

export class Game {
  /** @type {Map<string, Player>} */
  players = new Map();
  /** @type {Summary | undefined} */
  #summary;
  /** @type {WorldEvent | undefined} */
  #whistle;
  #joins = 0;
  #client;

  /** @param {Client} client An admin of the arena. */
  constructor(client) {
    this.#client = client;
    client.on("presence", ({ cursors }) => {
      // `player` comes from the token, so nobody can steer another's character.
      for (const { player, at } of cursors) {
        const steered = this.players.get(player);
        if (steered) steered.target = at;
      }
    });
    client.on("event", (event) => {
      if (event.trigger === "whistle" && event.edge === "enter") this.#whistle = event;
    });
    client.on("summary", (summary) => this.#advance(summary));
    client.subscribe({ summary: 20 });
  }

  /** @param {string} name */
  join(name) {
    const reds = [...this.players.values()].filter(({ team }) => team === "red").length;
    const team = 2 * reds > this.players.size ? "blue" : "red";
    const { home } = TEAMS[team];
    const object = `character-${++this.#joins}`;
    this.players.set(name, { name, team, object, at: home, target: home });
  }

  /** What the players' pages show. Once the whistle has gone, the scores are those of its tick. */
  get board() {
    const probes = (this.#whistle ?? this.#summary)?.probes;
    const scores = { red: probes?.red ?? 0, blue: probes?.blue ?? 0 };
    const leader = scores.red > scores.blue ? "red" : "blue";
    return {
      players: [...this.players.values()].map(({ name, team }) => ({ name, team })),
      scores,
      secondsLeft: Math.max(Math.ceil(probes?.left ?? 0), 0),
      winner: this.#whistle && (scores.red === scores.blue ? "nobody" : leader),
    };
  }

  /**
   * It compares the world with the players each time, so a reset or a lost command mends itself.
   * @param {Summary} summary
   */
  #advance(summary) {
    const seconds = Math.min(summary.time - (this.#summary?.time ?? 0), LONGEST_STEP_SECONDS);
    this.#summary = summary;
    if (this.#whistle && this.#whistle.epoch < summary.epoch) this.#whistle = undefined;

    const players = [...this.players.values()];
    const objects = [...(this.#client.world?.objects.keys() ?? [])];
    for (const name of objects.filter((name) => name.startsWith("character-"))) {
      if (!players.some(({ object }) => object === name)) this.#client.post({ op: "remove", name });
    }
    if (this.#whistle || seconds <= 0) return;
    for (const player of players) {
      const commands = objects.includes(player.object) ? run(player, seconds) : spawn(player);
      this.#client.post(...commands);
    }
  }
}

/** @type {(player: Player) => Command[]} */
function spawn(player) {
  player.at = TEAMS[player.team].home;
  const circle = { center: player.at, radius: RADIUS };
  return [{ op: "put", name: player.object, object: { type: "obstacle", circle } }];
}

/** @type {(player: Player, seconds: number) => Command[]} */
function run(player, seconds) {
  const [x, y] = player.at;
  const [dx, dy] = [clamp(player.target[0], 3.2) - x, clamp(player.target[1], 1.8) - y];
  const distance = Math.hypot(dx, dy);
  if (distance < 0.01) return [];

  /** @type {(metres: number) => Point} */
  const ahead = (metres) => [x + (dx * metres) / distance, y + (dy * metres) / distance];
  const stride = Math.min(SPEED * seconds, distance);
  const trail = { at: ahead(-RADIUS), to: ahead(stride - RADIUS), radius: RADIUS };
  player.at = ahead(stride);
  return [
    // With `seconds` it glides, and so pushes the fluid aside.
    { op: "move", name: player.object, to: player.at, seconds },
    { op: "dye", ...trail, dye: TEAMS[player.team].ink },
  ];
}

/** @type {(coordinate: number, size: number) => number} */
function clamp(coordinate, size) {
  return Math.min(Math.max(coordinate, RADIUS), size - RADIUS);
}
