import { element } from "./element.ts";

/** Shows a modal dialog, which is removed when it closes. */
export function openDialog(title: string, ...content: Node[]): HTMLDialogElement {
  const close = element("button", { type: "button", className: "close", ariaLabel: "Close" }, "×");
  const heading = element("div", { className: "heading" }, element("h2", {}, title), close);
  const sheet = element("div", { className: "sheet" }, heading, ...content);
  const dialog = element("dialog", { ariaLabel: title }, sheet);
  close.addEventListener("click", () => dialog.close());
  // The sheet fills the dialog, so only the backdrop is the dialog itself.
  dialog.addEventListener("pointerdown", ({ target }) => {
    if (target === dialog) dialog.close();
  });
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
