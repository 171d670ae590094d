// Making and finding elements. Text only ever goes in as text nodes, so a name is never markup.
/* exported find, filled, html, svg, clamp, figure, counted, onResize, reveal, radio, enableCopying */

/**
 * The element that `selector` names, which must be a `kind`.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} kind
 * @param {ParentNode} [within]
 * @returns {T}
 */
function find(selector, kind, within = document) {
  const element = within.querySelector(selector);
  if (!(element instanceof kind)) throw new Error(`the page has no ${selector}`);
  return element;
}

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function filled(element, attributes, children = []) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * One of a group of choices, which the arrow keys move through.
 * @param {string} group
 * @param {boolean} checked
 * @param {() => void} choose
 * @param {(Node | string)[]} children
 */
function radio(group, checked, choose, ...children) {
  const input = html("input", { type: "radio", name: group, autocomplete: "off" });
  input.checked = checked;
  input.addEventListener("change", choose);
  return html("label", {}, input, ...children);
}

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/** A number to four digits, but never coarser than a whole one. @type {(value: number) => string} */
const figure = (value) =>
  value.toLocaleString(
    "en",
    Math.abs(value) < 1000 ? { maximumSignificantDigits: 4 } : { maximumFractionDigits: 0 },
  );

/** "1 move", "12 moves". @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;

/** Each such button copies the command before it, and selects it in case that is refused. */
function enableCopying() {
  for (const button of document.querySelectorAll(".copy")) {
    button.addEventListener("click", async () => {
      const command = find("code", HTMLElement, button.parentElement ?? undefined);
      getSelection()?.selectAllChildren(command);
      const copying = navigator.clipboard.writeText(command.textContent ?? "");
      button.textContent = await copying.then(
        () => "Copied",
        () => "Selected",
      );
      setTimeout(() => (button.textContent = "Copy"), 1500);
    });
  }
}

/**
 * Calls `draw` whenever the width of `element` changes.
 * @param {Element} element
 * @param {() => void} draw
 */
function onResize(element, draw) {
  let width = element.getBoundingClientRect().width;
  addEventListener("resize", () => {
    const before = width;
    width = element.getBoundingClientRect().width;
    if (width !== before && width > 0) draw();
  });
}

/**
 * Scrolls `box`, and not the page, so that `element` is in sight.
 * @param {Element} box
 * @param {Element} element
 */
function reveal(box, element) {
  const [outer, inner] = [box.getBoundingClientRect(), element.getBoundingClientRect()];
  if (inner.left < outer.left || inner.right > outer.right) {
    box.scrollLeft += (inner.left + inner.right - outer.left - outer.right) / 2;
  }
  if (inner.top < outer.top || inner.bottom > outer.bottom) {
    box.scrollTop += (inner.top + inner.bottom - outer.top - outer.bottom) / 2;
  }
}
