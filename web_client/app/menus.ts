/** Shuts the page's menus on Escape, and on a press anywhere else. */
export function dismissMenus(): void {
  const openMenus = () => document.querySelectorAll<HTMLDetailsElement>(".menu[open]");
  document.addEventListener("pointerdown", (event) => {
    for (const menu of openMenus()) menu.open = event.composedPath().includes(menu);
  });
  document.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    for (const menu of openMenus()) {
      menu.open = false;
      menu.querySelector("summary")?.focus();
    }
  });
}
