// The card's options, and the form from which Home Assistant makes its visual editor.

/** @import { Config, PanelName } from "./types.js" */
import { LABELS } from "./labels.js";

const PANELS = /** @type {PanelName[]} */ (Object.keys(LABELS.tabs));

/** @type {Omit<Config, "title">} */
export const DEFAULTS = { talk: true, space_bar: true, panels: PANELS };

/**
 * Fills in the defaults, or throws what Home Assistant shows in the card's place.
 * @param {Partial<Config>} given
 * @returns {Config}
 */
export function readConfig(given) {
  const config = { title: "", ...DEFAULTS, ...given };
  const checks = {
    talk: typeof config.talk === "boolean",
    space_bar: typeof config.space_bar === "boolean",
    panels: Array.isArray(config.panels) && config.panels.every((name) => PANELS.includes(name)),
  };
  for (const [option, isValid] of Object.entries(checks)) {
    if (!isValid) throw new Error(LABELS.editor.invalid(option));
  }
  return { ...config, title: String(config.title ?? ""), panels: [...new Set(config.panels)] };
}

const options = PANELS.map((value) => ({ value, label: LABELS.tabs[value] }));

export const FORM = {
  schema: [
    { name: "title", selector: { text: {} } },
    { name: "talk", default: true, selector: { boolean: {} } },
    { name: "space_bar", default: true, selector: { boolean: {} } },
    { name: "panels", default: PANELS, selector: { select: { multiple: true, mode: "list", options } } },
  ],
  computeLabel: (/** @type {{name: keyof Config}} */ field) => LABELS.editor[field.name],
  assertConfig: readConfig,
};
