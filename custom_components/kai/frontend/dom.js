// Building elements. Text only ever goes in as text nodes, so nothing that Kai is told can become markup.

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes A function listens for the event that its key names.
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : String(value));
  }
  return fill(element, ...children);
}

/**
 * Replaces an element's children.
 * @template {Element | ShadowRoot} T
 * @param {T} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
  return element;
}

/**
 * @template {string} T
 * @param {T} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 * @returns {T extends keyof HTMLElementTagNameMap ? HTMLElementTagNameMap[T] : HTMLElement}
 */
export function h(tag, attributes = {}, ...children) {
  return /** @type {any} */ (build(document.createElement(tag), attributes, children));
}

/**
 * @param {string} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} name One of the Material Design icons, which Home Assistant serves. */
export function icon(name) {
  return h("ha-icon", { icon: `mdi:${name}`, "aria-hidden": "true" });
}

/**
 * @param {string} name
 * @param {string} label
 * @param {Attributes} attributes
 */
export function iconButton(name, label, attributes) {
  return h("button", { type: "button", class: "round", title: label, "aria-label": label, ...attributes }, icon(name));
}

/**
 * Sets an element's text, unless it has it: a screen reader would say it again.
 * @param {Element} element
 * @param {string} text
 */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Returns a form of one field, which is emptied once `submit` has taken its text.
 * @param {{label: string, longest: number, icon: string, action: string}} about
 * @param {(text: string) => boolean | Promise<boolean>} submit
 */
export function lineForm(about, submit) {
  const input = h("input", {
    placeholder: about.label,
    "aria-label": about.label,
    maxlength: about.longest,
    autocomplete: "off",
    enterkeyhint: "send",
  });
  const onSubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    const text = input.value.trim();
    if (text && (await submit(text))) input.value = "";
  };
  const form = h(
    "form",
    { class: "line", submit: onSubmit },
    input,
    iconButton(about.icon, about.action, { type: "submit" }),
  );
  return { form, input };
}
