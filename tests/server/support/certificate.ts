// A self-signed certificate for the loopback address.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { temporaryFolder } from "./program.ts";

export interface Certificate {
  certPath: string;
  keyPath: string;
  cert: Buffer;
  key: Buffer;
  flags: string[];
}

/** It replaces the one in that folder. */
export function makeCertificate(folder = temporaryFolder()): Certificate {
  const [certPath, keyPath] = [join(folder, "cert.pem"), join(folder, "key.pem")];
  const kind = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1";
  const names = "-subj /CN=localhost -addext subjectAltName=IP:127.0.0.1";
  const files = ["-out", certPath, "-keyout", keyPath];
  execFileSync("openssl", [...`${kind} ${names}`.split(" "), ...files], { stdio: "ignore" });
  const flags = ["--tls-cert", certPath, "--tls-key", keyPath];
  return { certPath, keyPath, cert: readFileSync(certPath), key: readFileSync(keyPath), flags };
}
