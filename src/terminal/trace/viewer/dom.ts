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

/** Scrolls a box as little as shows a part of it. Unlike `scrollIntoView`, it leaves a narrow page where it is. */
export function reveal(part: Element, box: HTMLElement): void {
  const { top, bottom } = part.getBoundingClientRect();
  const boxTop = box.getBoundingClientRect().top;
  box.scrollTop += Math.ceil(Math.max(0, bottom - boxTop - box.clientHeight)) + Math.floor(Math.min(0, top - boxTop));
}
