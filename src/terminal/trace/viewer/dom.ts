// All that comes from a trace goes on the page as text, never as markup.

export function byId<Element extends HTMLElement = HTMLElement>(id: string): Element {
  return document.getElementById(id) as Element;
}

export function element(tag: string, className: string, text = ''): HTMLElement {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

/** For a text that the layout may cut, so that hovering shows all of it. */
export function setLongText(target: HTMLElement, text: string): void {
  target.textContent = text;
  target.title = text;
}
