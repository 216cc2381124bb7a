// @ts-check
// The player's page. <sluice-view> draws the arena and sends the cursor, and this does the rest.

const find = (/** @type {string} */ selector) =>
  /** @type {HTMLElement} */ (document.querySelector(selector));

/** @param {{ url: string, world: string, token: string }} seat */
async function takeSeat({ url, world, token }) {
  const view = find("sluice-view");
  view.setAttribute("world", world);
  view.setAttribute("token", token);
  find("form").hidden = true;
  find("main").hidden = false;
  await import(`${url.replace(/\/$/, "")}/sluice.js`);
}

/** @param {import("./game.mjs").Game["board"]} board */
function showBoard({ players, scores, secondsLeft, winner }) {
  find("#news").textContent = winner ? `The round goes to ${winner}` : `${secondsLeft} s`;
  for (const [team, share] of Object.entries(scores)) {
    const names = players.filter((player) => player.team === team).map(({ name }) => name);
    find(`.${team} b`).textContent = `${(100 * share).toFixed(1)}%`;
    find(`.${team} span`).textContent = names.join(", ");
  }
}

find("form").addEventListener("submit", (event) => {
  event.preventDefault();
  const name = /** @type {HTMLInputElement} */ (find("input")).value;
  const stream = new EventSource(`play?${new URLSearchParams({ name })}`);
  stream.addEventListener("seat", ({ data }) => takeSeat(JSON.parse(data)));
  stream.addEventListener("board", ({ data }) => showBoard(JSON.parse(data)));
  stream.addEventListener("refusal", ({ data }) => {
    stream.close();
    find("[role=alert]").textContent = JSON.parse(data);
    find("form").hidden = false;
    find("main").hidden = true;
  });
});
