/** Finds an element that is known to be there. */
export function find<E extends Element = HTMLElement>(
  selector: string,
  within: ParentNode = document,
): E {
  const element = within.querySelector<E>(selector);
  if (!element) throw new Error(`there is no ${selector}`);
  return element;
}

/** Copies the element that matches out of a template, by default the page's own. */
export function fromTemplate<E extends Element = HTMLElement>(
  selector: string,
  template = find<HTMLTemplateElement>("template"),
): E {
  return document.importNode(find<E>(selector, template.content), true);
}
