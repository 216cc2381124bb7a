// The script of a worker that decodes. The build bundles it alone, and the library holds its text.

import { Jobs, type Order, perform, pixelBuffers, type Report } from "./jobs.ts";

const jobs = new Jobs();

function answer(report: Report): void {
  postMessage(report, { transfer: pixelBuffers(report) });
}

addEventListener("message", ({ data }: MessageEvent<Order>) => {
  perform(jobs, data).then(
    (outcome) => answer({ outcome }),
    (error: Error) => answer({ error: error.message }),
  );
});
addEventListener("messageerror", () => answer({ error: "a worker could not read its order" }));
