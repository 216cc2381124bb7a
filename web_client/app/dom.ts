/** Finds an element that index.html is known to have. */
export function find<E extends Element = HTMLElement>(
  selector: string,
  within: ParentNode = document,
): E {
  const element = within.querySelector<E>(selector);
  if (!element) throw new Error(`the page has no ${selector}`);
  return element;
}

/** Copies the element that matches from the page's templates. */
export function fromTemplate<E extends Element = HTMLElement>(selector: string): E {
  return document.importNode(
    find<E>(selector, find<HTMLTemplateElement>("template").content),
    true,
  );
}
