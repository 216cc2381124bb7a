// nginx on loopback, with TLS and a path prefix, as deploy/nginx.conf sets it up.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import type { TestContext } from "node:test";
import { makeCertificate } from "../server/support/certificate.ts";
import { temporaryFolder, withDeadline } from "../server/support/program.ts";
import type { Server } from "../server/support/server.ts";

async function freePort(): Promise<number> {
  const listener = createServer();
  await once(listener.listen(0, "127.0.0.1"), "listening");
  const { port } = listener.address() as AddressInfo;
  await once(listener.close(), "close");
  return port;
}

/** The shipped file, with what an operator would put in. */
function site(folder: string, port: number, server: Server): string {
  const { certPath, keyPath } = makeCertificate(folder);
  const changes: [RegExp, string][] = [
    [/listen 443/, `listen 127.0.0.1:${port}`],
    [/\S+fullchain\.pem/, certPath],
    [/\S+privkey\.pem/, keyPath],
    [/\/var\/log\/nginx/, folder],
    [/http:\/\/127\.0\.0\.1:8080/, server.url],
  ];
  return changes.reduce(
    (text, [shipped, ours]) => {
      assert.match(text, shipped);
      return text.replace(shipped, ours);
    },
    readFileSync("deploy/nginx.conf", "utf8"),
  );
}

function configure(folder: string, port: number, server: Server): string {
  const scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
  return `
    daemon off;
    ${process.getuid?.() === 0 ? "user root;" : ""}
    pid ${folder}/pid;
    error_log stderr notice;
    error_log ${folder}/error.log;
    events {}
    http {
      access_log off;
      ${scratch.map((name) => `${name}_temp_path ${folder}/${name};`).join("\n")}
      ${site(folder, port, server)}
    }`;
}

/**
 * Returns the server's root as the proxy serves it, without a final slash. The folder gets
 * cert.pem, sluice.log and error.log.
 */
export async function startNginx(
  t: TestContext,
  server: Server,
  folder = temporaryFolder(),
): Promise<string> {
  const port = await freePort();
  const path = join(folder, "nginx.conf");
  writeFileSync(path, configure(folder, port, server));
  const env = { PATH: `${process.env.PATH}:/usr/sbin` };
  const nginx = spawn("nginx", ["-e", "stderr", "-p", folder, "-c", path], { env });
  const ended = once(nginx, "close");
  t.after(async () => {
    nginx.kill();
    await ended;
  });

  let log = "";
  const started = new Promise((done) => {
    nginx.stderr.on("data", (text) => {
      log += text;
      if (log.includes("start worker process")) done(true);
    });
  });
  const outcome = await withDeadline(Promise.race([started, ended]), "nginx to start");
  assert.equal(outcome, true, log);
  return `https://127.0.0.1:${port}/fluid`;
}
