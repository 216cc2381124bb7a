type Tags = HTMLElementTagNameMap;

/** Makes an element. Children that are strings become text, never markup. */
export function element<Tag extends keyof Tags>(
  tag: Tag,
  properties: Partial<Tags[Tag]> = {},
  ...children: (Node | string)[]
): Tags[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** A labelled list to choose from, whose options are values by their labels. */
export function dropDown(
  label: string,
  options: Record<string, string>,
): [HTMLLabelElement, HTMLSelectElement] {
  const select = element(
    "select",
    {},
    ...Object.entries(options).map(([text, value]) => new Option(text, value)),
  );
  return [element("label", { className: "field" }, element("span", {}, label), select), select];
}
