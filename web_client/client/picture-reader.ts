import { CompactDecoder } from "./compact.ts";
import { decodeFrame } from "./frames.ts";
import type { Frame } from "./messages.ts";
import type { ParticleField, Picture } from "./particles.ts";

// A field's place here is its column in the decoder.
const FIELDS: ParticleField[] = [
  "id",
  "velocity",
  "density",
  "pressure",
  "neighbors",
  "dye",
  "age",
  "phase",
];

// A cell of a whole number of spacings may be a little over that as a float32.
const ROUNDING = 1e-3;

function startPicture(position: Frame, positions: Float32Array): Picture {
  const [count, dimensions] = position.shape;
  return {
    epoch: position.epoch,
    tick: position.tick,
    count,
    dimensions: dimensions === 2 ? 2 : 3,
    positions,
    values: {},
    isShell: false,
    pointSize: 1,
    bodies: position.bodies ?? {},
  };
}

function readPlain(position: Frame, others: Map<string, Frame>): Picture {
  const picture = startPicture(position, decodeFrame(position));
  for (const field of FIELDS) {
    const frame = others.get(field);
    if (frame) picture.values[field] = decodeFrame(frame);
  }
  const boundary = others.get("boundary");
  if (boundary) picture.boundary = decodeFrame(boundary);
  return picture;
}

/** Makes pictures of a liquid's or a swarm's frames, in either codec. Give it every frame, in order. */
export class PictureReader {
  #others = new Map<string, Frame>();
  #decoders?: Promise<[liquid: CompactDecoder, walls: CompactDecoder]>;

  /**
   * A tick's frames end with its `position`, which gives the picture; any other gives undefined.
   * `spacing` is a liquid's. The promise fails for a frame that cannot be decoded.
   */
  async read(frame: Frame, spacing = 1): Promise<Picture | undefined> {
    if (frame.field !== "position") {
      this.#others.set(frame.field, frame);
      return undefined;
    }
    const others = this.#others;
    this.#others = new Map();
    for (const [field, { epoch, tick, codec }] of others) {
      if (epoch !== frame.epoch || tick !== frame.tick || codec !== frame.codec)
        others.delete(field);
    }
    if (frame.codec === "plain") return readPlain(frame, others);

    this.#decoders ??= Promise.all([CompactDecoder.create(), CompactDecoder.create()]);
    const [liquid, walls] = await this.#decoders;
    const { values, before, count, isShell, step } = liquid.readPositions(frame.data);
    const picture = { ...startPicture(frame, values), count, isShell };
    if (isShell) picture.pointSize = Math.ceil(step / spacing - ROUNDING);
    if (before && frame.base !== undefined)
      picture.before = { tick: frame.base, positions: before };
    for (const [column, field] of FIELDS.entries()) {
      const data = others.get(field)?.data;
      if (data) picture.values[field] = liquid.readColumn(column, data).values;
    }
    const boundary = others.get("boundary");
    if (boundary) picture.boundary = walls.readPositions(boundary.data).values;
    return picture;
  }
}
