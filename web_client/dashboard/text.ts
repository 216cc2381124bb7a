/** Leaves a text that has not changed alone, so that it stays selected and is not spoken again. */
export function setText(node: Node, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}
