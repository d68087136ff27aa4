/** An element that every report has. */
export function find<T extends HTMLElement = HTMLElement>(
  selector: string,
  within: ParentNode = document,
): T {
  const found = within.querySelector<T>(selector);
  if (!found) throw new Error(`The report has no ${selector}`);
  return found;
}

export const dataIn = <T>(script: HTMLElement): T => JSON.parse(script.textContent ?? '') as T;

/** Strings among the children stay text. */
export function element(tag: string, ...children: (Node | string)[]): HTMLElement {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}
