import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { temporaryFolder } from "../server/support/program.ts";
import { startServer, suiteServer } from "../server/support/server.ts";
import { suiteBrowser, type Tab, toPixels } from "./browser.ts";
import { isDark, isRed, linkTo, STILL } from "./pond.ts";
import { objectsWhen, press, READY, reportWhen, takeTool, WORKSHOP } from "./workshop.ts";

async function download(tab: Tab, item: string, folder: string): Promise<string> {
  await tab.page.getByTitle("Menu").click();
  const [file] = await Promise.all([tab.page.waitForEvent("download"), press(tab, item)]);
  const path = join(folder, file.suggestedFilename());
  await file.saveAs(path);
  return path;
}

describe("hosting in a browser", () => {
  const open = suiteBrowser();
  const server = suiteServer({ args: ["--anonymous", "play"] });

  test("parameters have units and help, follow others' changes, and can be undone", async (t) => {
    const world = await server.createWorld(STILL);
    const tab = await open(t, linkTo(server, world, server.admin));
    await press(tab, "Parameters");
    await tab.reads("Viscosity m²/s");
    await tab.reads("Kinematic viscosity. Water has 1e-6");
    const box = (name: string) => tab.page.getByRole("spinbutton", { name, exact: true });
    await box("Viscosity").fill("0.002");
    await box("Viscosity").press("Enter");
    await tab.page.getByRole("slider", { name: "Rays" }).press("End");
    await reportWhen(
      server,
      world,
      ({ scene }) => scene.params.viscosity === 0.002 && scene.look?.rays === 1,
    );

    await server.command(world, "set", { look: { rays: 0.25 } });
    await tab.sees('[aria-label="Rays"][aria-valuetext^="0.25"]');
    assert.equal(await box("Rays").inputValue(), "0.25");
    await tab.page.keyboard.press("Control+z");
    const { scene } = await reportWhen(server, world, ({ scene }) => scene.params.viscosity === 0);
    assert.equal(scene.look.rays, 0.25);
  });

  test("rays light the dark behind bright dye, and not that before it", async (t) => {
    const spot = { type: "fill", circle: { center: [1.4, 0.55], radius: 0.1 }, dye: [4, 0, 0] };
    const world = await server.createWorld({
      ...STILL,
      look: { glow: 0, rays: 0 },
      objects: { spot },
    });
    await server.command(world, "step");
    const tab = await open(t, linkTo(server, world));
    await tab.showsAt([1.4, 0.55], isRed);
    await tab.showsAt([1.58, 0.55], isDark);
    await server.command(world, "set", { look: { rays: 1 } });
    await tab.showsAt([1.58, 0.55], ([red]) => red > 60);
    await tab.showsAt([1.22, 0.55], isDark);
  });

  test("an admin steps, saves, rewinds, loads, resets and resumes", async (t) => {
    const world = await server.createWorld(STILL);
    await server.command(world, "step", { ticks: 29 });
    const tab = await open(t, linkTo(server, world, server.admin));
    const reaches = (tick: number) => reportWhen(server, world, (report) => report.tick === tick);
    await press(tab, "Time and saves");
    await press(tab, "Step");
    await reaches(30);
    await tab.page.getByLabel("Name of the save").fill("Café time!");
    await press(tab, "Save");
    await tab.reads("Cafe-time 0:00.5");
    await tab.page.getByLabel("Timeline").fill("12");
    await press(tab, "Rewind to 0:00.2");
    await reaches(12);
    await press(tab, "Load Cafe-time");
    await reaches(30);
    await press(tab, "Reset");
    await reaches(0);
    await press(tab, "Resume");
    await tab.sees('[title="Pause"]');
  });

  test("a guest's name stays text and outlasts a reload, and an admin clears up and kicks", async (t) => {
    const world = await server.createWorld(WORKSHOP);
    const guest = await open(t, `${server.url}/w/${world}`, { allowed: /WebSocket|403/ });
    const admin = await open(t, linkTo(server, world, server.admin));
    await guest.page.getByTitle("Who is here").click();
    await guest.page.getByLabel("Your name").fill("<i>Ré</i>");
    await guest.page.keyboard.press("Enter");
    await guest.reads("<i>Ré</i> (guest) you");
    assert.equal(await guest.page.getByText("Kick").count(), 0);
    await guest.page.reload();
    await takeTool(guest, "Wall");
    await guest.page.mouse.click(...toPixels([0.2, 0.6]));
    await admin.sees('.cursor:has-text("<i>Ré</i> (guest)")');
    await objectsWhen(server, world, ["obstacle"]);

    await admin.page.getByTitle("Who is here").click();
    await press(admin, "Remove the objects of <i>Ré</i> (guest)");
    await objectsWhen(server, world, []);
    await press(admin, "Kick <i>Ré</i> (guest)");
    await guest.sees('body[data-state="refused"] main');
  });

  test("the menu gives a screenshot and an invitation, and hides the controls", async (t) => {
    const tab = await open(t, linkTo(server, await server.createWorld(STILL), server.admin));
    await tab.sees(READY);
    const png = readFileSync(await download(tab, "Screenshot", temporaryFolder()));
    assert.deepEqual([png.readUInt32BE(16), png.readUInt32BE(20)], [500, 250]);
    await tab.page.getByTitle("Menu").click();
    await press(tab, "Invite");
    await tab.reads("Anyone with this link can play");
    // The key comes before the page has painted again.
    await tab.page.locator("dialog").evaluate((dialog: HTMLDialogElement) => {
      const focused = document.activeElement;
      dialog.close();
      focused?.dispatchEvent(new KeyboardEvent("keydown", { key: "h", bubbles: true }));
    });
    await tab.seesNo("#kit");
    await press(tab, "Show the controls");
    await tab.sees("#kit");
  });

  test("the downloaded scene has no commands that another player may have written", async (t) => {
    const then = [{ op: "dye", at: [1, 0.5], dye: [1, 0, 0] }];
    const armed = { type: "trigger", probe: "clock", above: 1e6, then };
    const world = await server.createWorld({
      ...STILL,
      objects: { clock: { type: "probe", measure: "time" }, given: armed, open: armed },
      play: { types: ["trigger"], writable: ["open"] },
    });
    const [mine, theirs] = [server.token("admin", { sub: "host" }), server.token("play")];
    for (const [name, token] of Object.entries({ mine, theirs }))
      assert.ok((await server.command(world, "put", { name, object: armed }, token)).json.ok);
    const tab = await open(t, linkTo(server, world, mine), { prepare: withoutPicture });
    const told = tab.reads("Left out the commands of 2 triggers");
    const file = await download(tab, "Download the scene", temporaryFolder());
    await told;
    const { objects } = JSON.parse(readFileSync(file, "utf8"));
    assert.deepEqual(
      ["given", "mine", "open", "theirs"].map((name) => objects[name].then?.length),
      [1, 1, undefined, undefined],
    );
  });

  test("another server loads the downloaded scene of each kind as it stood", async (t) => {
    // The trigger never fires, so the suite's own server only lends the webhook an address.
    const first = await startServer(t, {
      args: ["sandbox", "--webhook", `bell=${server.url}/healthz`],
    });
    const folder = temporaryFolder();
    const [stood, files] = [new Map<string, object>(), [] as string[]];
    for (const world of ["maze", "lock", "dam", "plant", "river", "school"]) {
      await first.request("PUT", `/v1/worlds/${world}?scene=${world}&paused=1`);
      const put = async (name: string, object: object) =>
        assert.ok((await first.command(world, "put", { name, object })).json.ok);
      const alarm = { type: "trigger", probe: "watch", above: 1e6 };
      await put("watch", { type: "probe", measure: "time", label: 'a "[1,\n 2]"' });
      await put("alarm", alarm);
      await first.command(world, "set", { look: { glow: 0.125 } });
      stood.set(world, (await first.get(`/v1/worlds/${world}`)).json.scene);
      await put("alarm", { ...alarm, webhook: "bell" });

      // What has no room draws nothing, which spares the time that 3D takes in software.
      const tab = await open(t, linkTo(first, world, first.admin), { prepare: withoutPicture });
      await tab.reads("Paused");
      if (world === "school") {
        await put("lure", { type: "attractor", point: [1, 1], transient: true });
        await put("where", { type: "probe", of: "lure", measure: "position.x" });
        await first.command(world, "resume");
        await tab.seesNo("#mode");
      }
      files.push(await download(tab, "Download the scene", folder));
      await tab.page.close();
      await first.request("DELETE", `/v1/worlds/${world}`);
    }
    const other = await startServer(t, { args: files });
    for (const [world, scene] of stood)
      assert.deepEqual((await other.get(`/v1/worlds/${world}`)).json.scene, scene, world);
  });
});

function withoutPicture(): void {
  addEventListener("DOMContentLoaded", () =>
    document.querySelector("main")?.toggleAttribute("hidden"),
  );
}
