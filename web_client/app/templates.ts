import { find } from "../common/find.ts";

/** Copies the element that matches from the page's templates. */
export function fromTemplate<E extends Element = HTMLElement>(selector: string): E {
  return document.importNode(
    find<E>(selector, find<HTMLTemplateElement>("template").content),
    true,
  );
}
