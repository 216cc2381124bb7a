// The dock: the tools, what they paint with, and undo.

import type { Command } from "../client/index.ts";
import { find } from "../common/find.ts";
import { readClaims } from "../common/link.ts";
import type { Controls, Tool } from "../stage/index.ts";
import { type Build, buildingTools } from "./editing/builders.ts";
import { eraser } from "./editing/eraser.ts";
import { Pictures } from "./editing/pictures.ts";
import { iconButton } from "./icons.ts";
import { KeyboardPointer } from "./keyboard-pointer.ts";
import { attempt } from "./notices.ts";
import { Palette } from "./palette.ts";
import type { Shortcuts } from "./shortcuts.ts";
import { Toolbar } from "./toolbar.ts";
import type { Visit } from "./visit.ts";

const TOOL_KEYS = [..."1234567890"];

export class Kit {
  readonly #palette: Palette;
  readonly #pictures: Pictures;
  readonly #toolbar = new Toolbar((tool) => this.#choose(tool));
  readonly #brush = find<HTMLInputElement>("#brush input");
  readonly #picture = iconButton("picture", "Picture", () => this.#pictures.choose());
  readonly #undo = iconButton("undo", "Undo", () => attempt(this.visit.history.undo()));
  readonly #redo = iconButton("redo", "Redo", () => attempt(this.visit.history.redo()));

  constructor(
    private readonly visit: Visit,
    shortcuts: Shortcuts,
  ) {
    const { link, client, stage, history } = visit;
    const onlyDye = readClaims(link.token).dye;
    this.#palette = new Palette(onlyDye);
    this.#pictures = new Pictures(client, {
      isTurned: () => stage.legend.isTurned,
      hasOneDye: Boolean(onlyDye),
    });
    new KeyboardPointer(stage);
    for (const tool of [...buildingTools(this.#build), eraser(client, history)])
      stage.addTool(tool);
    stage.set({ dip: () => this.#palette.dip() });
    stage.on("controls", (controls) => this.#draw(controls));
    history.on("change", () => this.#drawEdits());
    for (const type of ["pointerdown", "keydown"])
      document.addEventListener(type, () => history.beginGesture(), { capture: true });
    this.#brush.addEventListener("input", () => this.#resize(0));
    find("#edits").append(this.#picture, this.#undo, this.#redo);
    this.#addShortcuts(shortcuts);
  }

  readonly #build: Build = (objects) => {
    const { client, history } = this.visit;
    const puts = Object.entries(objects).map(
      ([name, object]): Command => ({ op: "put", name, object }),
    );
    history.join(Object.keys(objects));
    attempt(client.sendAll(puts));
  };

  #choose(tool?: Tool): void {
    if (!tool) return;
    document.body.classList.remove("stirred");
    this.visit.stage.chooseTool(tool);
  }

  /** The slider counts doublings. */
  #resize(steps: number): void {
    this.#brush.stepUp(steps);
    const brush = 2 ** this.#brush.valueAsNumber;
    this.#brush.ariaValueText = `${Math.round(100 * brush)}%`;
    this.visit.stage.set({ brush });
  }

  #draw(controls: Controls): void {
    const { tools, chosen } = controls;
    const [takesColour, takesBrush] = [
      tools.some((tool) => tool.takesColour),
      tools.some((tool) => tool.takesBrush),
    ];
    this.#toolbar.draw(controls);
    this.#palette.offer(takesColour);
    find("#brush").hidden = !takesBrush;
    find("#paint").hidden = !takesColour && !takesBrush;
    // What the chosen tool ignores keeps its place, so that the dock does not jump.
    find("#palette").classList.toggle("idle", !chosen?.takesColour);
    find("#brush").classList.toggle("idle", !chosen?.takesBrush);
    find("#hint").textContent = controls.hint;
    this.#drawEdits();
  }

  #drawEdits(): void {
    const { history, stage } = this.visit;
    const edits =
      history.canUndo || history.canRedo || stage.controls.tools.some(({ op }) => op === "remove");
    this.#picture.hidden = this.#pictures.uses.length === 0;
    this.#undo.hidden = this.#redo.hidden = !edits;
    this.#undo.disabled = !history.canUndo;
    this.#redo.disabled = !history.canRedo;
    find("#edits").hidden = this.#picture.hidden && !edits;
    find("#dock").hidden = find("#edits").hidden && find("#tools").hidden;
  }

  #addShortcuts(shortcuts: Shortcuts): void {
    const { stage } = this.visit;
    const isOffered = () => stage.controls.chosen !== undefined;
    const tools = TOOL_KEYS.map((key, i) => [key, () => this.#choose(stage.controls.tools[i])]);
    const [undo, redo] = [() => this.#undo.click(), () => this.#redo.click()];
    const playing = [
      { keys: "W A S D", does: "Move a pointer, as arrows do in 2D" },
      { keys: "Space", does: "Press that pointer, while held" },
      { keys: "1 … 9, 0", does: "Choose a tool", acts: Object.fromEntries(tools) },
      { keys: "C", does: "Next colour", acts: { c: () => this.#palette.chooseNext() } },
      {
        keys: "[ ]",
        does: "Smaller or larger brush",
        acts: { "[": () => this.#resize(-1), "]": () => this.#resize(1) },
      },
      { keys: "Ctrl Z", does: "Undo", acts: { "ctrl+z": undo } },
      { keys: "Ctrl Shift Z", does: "Redo", acts: { "ctrl+shift+z": redo, "ctrl+y": redo } },
    ];
    shortcuts.add(...playing.map((shortcut) => ({ ...shortcut, isOffered })));
  }
}
