// nginx on loopback, with TLS and a path prefix, set up as docs/embedding.md says.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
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

function configure(folder: string, port: number, server: Server): string {
  const { certPath, keyPath } = makeCertificate(folder);
  const scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
  return `
    daemon off;
    pid ${folder}/pid;
    error_log stderr notice;
    events {}
    http {
      access_log off;
      ${scratch.map((name) => `${name}_temp_path ${folder}/${name};`).join("\n")}
      proxy_max_temp_file_size 0;
      server {
        listen 127.0.0.1:${port} ssl;
        ssl_certificate ${certPath};
        ssl_certificate_key ${keyPath};
        location /fluid/ {
          proxy_pass ${server.url}/;
          proxy_http_version 1.1;
          proxy_set_header Host $http_host;
          proxy_set_header Upgrade $http_upgrade;
          proxy_set_header Connection $http_connection;
          proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
        }
      }
    }`;
}

/** Returns the server's root as the proxy serves it, without a final slash. */
export async function startNginx(t: TestContext, server: Server): Promise<string> {
  const [folder, port] = [temporaryFolder(), await freePort()];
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
