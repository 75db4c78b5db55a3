// Kai's whale and its icons, drawn from the firmware's art and by its rules.

/** @import { Layer, Mood, Palette } from "../assets.js" */
import { ART } from "../assets.js";
import { h } from "../dom.js";

// Cells beside the whale's box, for the meter and the sparkles.
const MARGIN = 10;
// A level list spans the top 36 dB of full scale.
const RANGE_DB = 36;
const STILL = matchMedia("(prefers-reduced-motion: reduce)");

export class Whale {
  element = h("canvas", {
    class: "whale",
    width: ART.size[0] + 2 * MARGIN,
    height: ART.size[1],
    "aria-hidden": "true",
  });
  #moodAt = 0;
  #drawn = "";

  /**
   * @param {Mood} mood
   * @param {number} level Of the microphone or the speech, from 0 to 1.
   */
  draw(mood, level) {
    if (mood !== this.element.dataset.mood) {
      this.element.dataset.mood = mood;
      this.#moodAt = performance.now();
    }
    const { layers, palette } = ART.moods[mood];
    const names = layers.map((layer) => pick(layer, STILL.matches ? 0 : performance.now() - this.#moodAt, level));
    const pose = [mood, ...names].join();
    if (pose === this.#drawn) return;
    this.#drawn = pose;
    this.element.getContext("2d")?.clearRect(0, 0, this.element.width, this.element.height);
    for (const sprite of names.map((name) => ART.sprites[name ?? ""])) {
      if (sprite) paint(this.element, sprite.rows, { ...ART.palette, ...palette }, MARGIN + sprite.at[0], sprite.at[1]);
    }
  }
}

/**
 * Returns a picture with one pixel for each letter, or nothing if there are no rows.
 * @param {string[] | undefined} rows
 */
export function picture(rows) {
  if (!rows) return undefined;
  const canvas = h("canvas", { width: rows[0]?.length, height: rows.length, "aria-hidden": "true" });
  paint(canvas, rows, ART.palette, 0, 0);
  return canvas;
}

/**
 * @param {Layer} layer
 * @param {number} elapsedMs
 * @param {number} level
 */
function pick(layer, elapsedMs, level) {
  if (typeof layer === "string") return layer;
  if ("level" in layer) {
    const loudness = Math.min(1, Math.max(0, 1 + (20 * Math.log10(level)) / RANGE_DB));
    return layer.level[Math.ceil(loudness * (layer.level.length - 1))];
  }
  let leftMs = elapsedMs % layer.loop.reduce((period, [, ms]) => period + ms, 0);
  return layer.loop.find(([, ms]) => {
    leftMs -= ms;
    return leftMs < 0;
  })?.[0];
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {string[]} rows
 * @param {Palette} palette
 * @param {number} left
 * @param {number} top
 */
function paint(canvas, rows, palette, left, top) {
  const context = canvas.getContext("2d");
  for (const [y, row] of rows.entries()) {
    for (const [x, letter] of [...row].entries()) {
      const colour = palette[letter];
      if (!context || !colour) continue;
      context.fillStyle = colour;
      context.fillRect(left + x, top + y, 1, 1);
    }
  }
}
