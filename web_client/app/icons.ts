// Line drawings in a square of 24.

import { element } from "../common/element.ts";

const ring = (x: number, y: number, r: number) =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
const DROP = "M12 3.5c3.5 4.2 6 7.3 6 10.7a6 6 0 0 1-12 0c0-3.4 2.5-6.5 6-10.7z";

const PATHS = {
  stir: "M12 12a1.7 1.7 0 0 1 3.4 0a3.6 3.6 0 0 1-7.2 0a5.6 5.6 0 0 1 11.2 0a7.6 7.6 0 0 1-15.2 0a9 9 0 0 1 3.3-7",
  dye: DROP,
  pour: "M4 5h8a5 5 0 0 1 5 5v1M4 9h8a1 1 0 0 1 1 1v1h4M15 15v1.5M15 19.5v1",
  lift: "M12 14V3M8 7l4-4l4 4M3 19q3-3 6 0t6 0t6 0",
  blow: "M3 9h10a2.5 2.5 0 1 0-2.5-2.5M3 13h15a2.7 2.7 0 1 1-2.7 2.7M3 17h7",
  steer: "M20 4L4 11l7 2l2 7z",
  attract: `${ring(12, 12, 1.5)}M3 3l5 5V4.5M21 3l-5 5h3.5M21 21l-5-5v3.5M3 21l5-5H4.5`,
  repel: `${ring(12, 12, 1.5)}M8 8L3 3v4M16 8l5-5h-4M16 16l5 5v-4M8 16l-5 5h4`,
  "lay pipe": "M3 5h8a8 8 0 0 1 8 8v8M3 11h8a2 2 0 0 1 2 2v8M3 3v10M11 21h10",
  wall: "M3 5h18v14H3zM3 9.7h18M3 14.3h18M12 5v4.7M8 9.7v4.6M16 9.7v4.6M12 14.3V19",
  rock: "M4 19l-1-6l5-7l8-1l5 8l-2 6z",
  float: `${ring(12, 10, 5)}M3 18q3-3 6 0t6 0t6 0`,
  emitter: `${ring(6, 12, 3)}M12 12h9M18 9l3 3l-3 3M11 7.5l3-2M11 16.5l3 2`,
  drain: `${ring(12, 12, 8.5)}M8 9v6M12 7.5v9M16 9v6`,
  valve: `${ring(12, 12, 8.5)}${ring(12, 12, 2)}M12 3.5V10M4.6 16.2l5.7-3.2M19.4 16.2L13.7 13`,
  probe: "M5 18.5a9 9 0 1 1 14 0M12 14l4-5M11 14h2",
  trigger: "M6 21V4M6 4.5h12l-3 4l3 4H6",
  eraser: "M9 19l-5-5L14 4l6.5 6.5L12 19H9h11M8.5 9.5L15 16",
  picture: `M3.5 5h17v14h-17zM3.5 17l5-5l5 5l3-3l4 4${ring(15.5, 9.5, 1)}`,
  undo: "M8 5L4 9l4 4M4 9h10a5 5 0 0 1 0 10h-4",
  redo: "M16 5l4 4l-4 4M20 9H10a5 5 0 0 0 0 10h4",
  pause: "M8.5 5v14M15.5 5v14",
  resume: "M8 5l11 7l-11 7z",
  step: "M6 5l9 7l-9 7zM19 5v14",
  reset: "M4 4v5h5M4.5 9a8 8 0 1 1-.3 5",
  clear: `${DROP}M4 4l16 17`,
  time: `${ring(12, 12, 8.5)}M12 7v5l3.5 2`,
  parameters: `M4 7h9M17 7h3M4 17h3M11 17h9${ring(15, 7, 2)}${ring(9, 17, 2)}`,
  view: `M2.5 12q9.5-13 19 0q-9.5 13-19 0${ring(12, 12, 2.7)}`,
  invite: `${ring(9.5, 8, 3.5)}M3 20a6.5 6 0 0 1 13 0M19 8v6M16 11h6`,
  screenshot: `M3 8h4l2-3h6l2 3h4v11H3z${ring(12, 13, 3)}`,
  download: "M12 4v11M7.5 11l4.5 4.5l4.5-4.5M5 20h14",
  dashboard: "M4 4v16h16M8 15l4-5l3 3l5-7",
  lobby: "M4 4h6.5v6.5H4zM13.5 4H20v6.5h-6.5zM4 13.5h6.5V20H4zM13.5 13.5H20V20h-6.5z",
  keys: "M3 6h18v12H3zM7 10h.1M12 10h.1M17 10h.1M8 14.5h8",
  hide: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  menu: "M4 7h16M4 12h16M4 17h16",
  close: "M6 6l12 12M18 6L6 18",
};

export type IconName = keyof typeof PATHS;

const SVG = "http://www.w3.org/2000/svg";

/** A name without a drawing gives a ring. */
export function icon(name: string): SVGElement {
  const [drawing, path] = [
    document.createElementNS(SVG, "svg"),
    document.createElementNS(SVG, "path"),
  ];
  drawing.classList.add("icon");
  drawing.ariaHidden = "true";
  drawing.setAttribute("viewBox", "0 0 24 24");
  path.setAttribute("d", PATHS[name as IconName] ?? ring(12, 12, 7));
  drawing.append(path);
  return drawing;
}

/** A button whose label is its tooltip too, since a bar hides the words. */
export function iconButton(name: IconName, label: string, act: () => void): HTMLButtonElement {
  const properties = { type: "button", className: "action", title: label, onclick: act } as const;
  return element("button", properties, icon(name), element("span", {}, label));
}
