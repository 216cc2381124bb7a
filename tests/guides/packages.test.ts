// What `cmake --install` and CPack make of the build. scripts/check-packages installs it for real.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { before, describe, test } from "node:test";
import { binary, temporaryFolder } from "../server/support/program.ts";

const build = dirname(binary);

function run(file: string, ...args: string[]): string {
  return execFileSync(file, args, { encoding: "utf8", stdio: "pipe" });
}

describe("cmake --install", () => {
  const prefix = temporaryFolder();
  const sluice = join(prefix, "bin/sluice");
  before(() => run("cmake", "--install", build, "--prefix", prefix));

  test("leaves a program that runs the installed scenes, and the manual", () => {
    const doc = join(prefix, "share/doc/sluice");
    const scene = join(doc, "scenes/tunnel.yaml");
    assert.equal(JSON.parse(run(sluice, "run", scene, "--ticks=2", "--backend=cpu")).tick, 2);
    for (const file of ["README.md", "docs/cli.md", "deploy/nginx.conf"])
      assert.ok(existsSync(join(doc, file)), file);
  });

  test("leaves every file that the manual links to", () => {
    const pages = readdirSync("docs").filter((name) => name.endsWith(".md"));
    for (const page of ["README.md", ...pages.map((name) => `docs/${name}`)]) {
      const installed = join(prefix, "share/doc/sluice", page);
      const links = readFileSync(installed, "utf8").match(/(?<=\]\()[\w./-]+(?=[#)])/g) ?? [];
      for (const link of links)
        assert.ok(existsSync(join(dirname(installed), link)), `${page}: ${link}`);
    }
  });

  test("leaves the licence of each package that the pages import", () => {
    const onlyInNode = "--exclude=node-globals.ts";
    const imports = run(
      "grep",
      "-rhoP",
      onlyInNode,
      'from "\\K(@[\\w-]+/)?[\\w-]+(?=["/])',
      "web_client",
    );
    const names = new Set(
      imports
        .trim()
        .split("\n")
        .map((name) => `${basename(name)}.txt`),
    );
    assert.ok(names.has("three.txt"));
    for (const name of names)
      assert.ok(existsSync(join(prefix, "share/doc/sluice/bundled", name)), name);
  });

  test("leaves a man page that renders cleanly, and says all that --help says", () => {
    const path = join(prefix, "share/man/man1/sluice.1");
    const page = spawnSync("groff", ["-man", "-ww", "-Tascii", "-P-cbou", path]);
    assert.equal(page.stderr.toString(), "");
    const squeezed = (text: string) => text.replace(/[\s`]/g, "");
    const sections = page.stdout.toString().split(/^ {3}sluice /m);

    const commands: string[] = run(sluice, "--help").match(/(?<=^ {2})\w+/gm) ?? [];
    assert.ok(commands.includes("serve"));
    for (const command of commands) {
      const section = squeezed(sections.find((text) => text.startsWith(command)) ?? "");
      const options = run(sluice, command, "--help").match(/^ {2}--.*(\n {4}.*)*/gm) ?? [];
      assert.ok(section && (options.length > 0 || command === "devices"), command);
      for (const option of options) assert.ok(section.includes(squeezed(option)), option);
    }
  });
});

describe("the .deb", { skip: !existsSync("/etc/debian_version") && "it needs dpkg" }, () => {
  const folder = temporaryFolder();
  let deb = "";
  const field = (name: string) => run("dpkg-deb", "--field", deb, name);
  before(() => {
    run("cpack", "--config", join(build, "CPackConfig.cmake"), "-B", folder);
    deb = join(folder, readdirSync(folder).find((name) => name.endsWith(".deb")) ?? "");
  });

  test("depends on what is linked and what is loaded, and on no Vulkan", () => {
    const needed = ["libc6", "libuv1", "libsqlite3", "libwebsockets-evlib-uv", "ca-certificates"];
    for (const name of needed) assert.ok(field("Depends").includes(name), name);
    assert.doesNotMatch(field("Depends"), /vulkan|nodejs|-dev/);
    assert.match(field("Recommends"), /libvulkan1/);
  });

  test("holds the service, with files that are root's and settings that only root reads", () => {
    const listing = run("dpkg-deb", "--contents", deb);
    const modes = {
      "usr/bin/sluice": "-rwxr-xr-x",
      "usr/bin/sluice-service": "-rwxr-xr-x",
      "usr/lib/systemd/system/sluice.service": "-rw-r--r--",
      "usr/share/man/man1/sluice.1.gz": "-rw-r--r--",
      "usr/share/doc/sluice/scenes/tunnel.yaml": "-rw-r--r--",
      "usr/share/doc/sluice/bundled/volk.txt": "-rw-r--r--",
      "usr/share/doc/sluice/bundled/msgpack-c.txt": "-rw-r--r--",
      "etc/default/sluice": "-rw-------",
    };
    for (const [path, mode] of Object.entries(modes))
      assert.match(listing, new RegExp(`^${mode} root/root .* \\./${path}$`, "m"));
    assert.doesNotMatch(listing, /\.\/var\//, "dpkg must own nothing of the worlds' folder");
  });

  test("has a stripped binary, and keeps an operator's settings on an upgrade", () => {
    const root = join(folder, "root");
    run("dpkg-deb", "--raw-extract", deb, root);
    assert.match(run("file", join(root, "usr/bin/sluice")), /, stripped/);
    assert.equal(readFileSync(join(root, "DEBIAN/conffiles"), "utf8"), "/etc/default/sluice\n");
    for (const script of ["postinst", "prerm", "postrm"])
      run("sh", "-n", join(root, "DEBIAN", script));
  });
});
