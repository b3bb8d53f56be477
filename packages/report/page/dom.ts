export type Child = Node | string | false | undefined;

/** Makes an element from `tag.class.class`. Strings become text nodes: nothing on the page is parsed as markup. */
export function element(selector: string, ...children: Child[]): HTMLElement {
  const [tag, ...classes] = selector.split(".");
  const made = document.createElement(tag);
  made.classList.add(...classes);
  return fill(made, ...children);
}

export function fill(parent: HTMLElement, ...children: Child[]): HTMLElement {
  parent.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
  return parent;
}

export function withAttributes(
  target: HTMLElement,
  attributes: Record<string, string | number | boolean>,
): HTMLElement {
  for (const [name, value] of Object.entries(attributes)) target.setAttribute(name, String(value));
  return target;
}

export function button(label: Child, onPress: () => void): HTMLElement {
  const made = element("button", label);
  made.addEventListener("click", onPress);
  return made;
}

/** Runs the action for a key, in place of what the browser would do. */
export function onKeys(target: HTMLElement, actions: Record<string, () => void>): void {
  target.addEventListener("keydown", (event) => {
    const action = actions[event.key];
    if (!action || event.target !== target || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  });
}
