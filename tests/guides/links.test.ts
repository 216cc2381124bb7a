import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";

const manual = readdirSync("docs")
  .filter((name) => name.endsWith(".md"))
  .map((name) => join("docs", name));

function proseOf(page: string): string {
  return readFileSync(page, "utf8").replace(/^```.*?^```$/gms, "");
}

/** Each as a path from the repository's root, and an anchor that may be empty. */
function linksOf(page: string): [string, string][] {
  return [...proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].map(
    ([, path, anchor = ""]) => [path ? join(dirname(page), path) : page, anchor],
  );
}

/** As GitHub spells them. */
function anchorsOf(page: string): string[] {
  return [...proseOf(page).matchAll(/^#+ (.*)$/gm)].map(([, title = ""]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
}

test("every link in the manual leads to a file, and to a heading if it names one", () => {
  const broken = ["README.md", "CHANGELOG.md", ...manual].flatMap((page) =>
    linksOf(page)
      .filter(
        ([path, anchor]) => !existsSync(path) || (anchor && !anchorsOf(path).includes(anchor)),
      )
      .map((link) => `${page}: ${link.join("#")}`),
  );
  assert.deepEqual(broken, []);
});

test("the README leads to every page, and some page shows every picture", () => {
  const listed = linksOf("README.md").map(([path]) => path);
  const shown = [...listed, ...manual.flatMap(linksOf).map(([path]) => path)];
  const pictures = readdirSync("docs/images").map((name) => join("docs/images", name));
  const unlisted = manual.filter((page) => !listed.includes(page));
  const unshown = pictures.filter((picture) => !shown.includes(picture));
  assert.deepEqual([...unlisted, ...unshown], []);
});
