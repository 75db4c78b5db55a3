// Times and numbers, as the user's profile in Home Assistant has them.

/** @import { Hass } from "./types.js" */

const DAY_MS = 86_400_000;

// Kai says the nearest minute, where a browser would drop the seconds.
const toMinute = (/** @type {Date} */ date) => new Date(Math.round(date.getTime() / 60_000) * 60_000);

export class Formats {
  #language;
  #clockLanguage;
  /** @type {Intl.DateTimeFormatOptions} */
  #clock;

  /** @param {Hass} hass */
  constructor({ locale, config }) {
    this.#language = locale.language;
    this.#clockLanguage = locale.time_format === "system" ? undefined : locale.language;
    const cycles = /** @type {Record<string, "h12" | "h23">} */ ({ 12: "h12", 24: "h23" });
    this.#clock = {
      hour: "numeric",
      minute: "2-digit",
      hourCycle: cycles[locale.time_format],
      // Kai speaks in the home's time wherever the browser is, and what is shown must agree with it.
      timeZone: config.time_zone,
    };
  }

  /**
   * @param {Date} date
   * @param {Intl.DateTimeFormatOptions} [changes]
   */
  clock(date, changes) {
    return toMinute(date).toLocaleTimeString(this.#clockLanguage, { ...this.#clock, ...changes });
  }

  /**
   * Names a day and a time: "Tomorrow 6:30 AM".
   * @param {Date} exact
   */
  moment(exact) {
    const date = toMinute(exact);
    const { timeZone } = this.#clock;
    const dayOf = (/** @type {Date} */ it) =>
      Date.parse(`${it.toLocaleDateString("en-US", { timeZone })} UTC`) / DAY_MS;
    const ahead = dayOf(date) - dayOf(new Date());
    const year = Math.abs(ahead) > 300 ? "numeric" : undefined;
    const day =
      Math.abs(ahead) <= 1
        ? new Intl.RelativeTimeFormat(this.#language, { numeric: "auto" }).format(ahead, "day")
        : date.toLocaleDateString(this.#language, { timeZone, weekday: "short", month: "short", day: "numeric", year });
    return `${day.charAt(0).toLocaleUpperCase(this.#language)}${day.slice(1)} ${this.clock(date)}`;
  }

  /**
   * @param {number} value
   * @param {number} [digits]
   */
  number(value, digits = 0) {
    // Adding zero turns a negative zero into a plain one.
    const rounded = Number(value.toFixed(digits)) + 0;
    return rounded.toLocaleString(this.#language, { minimumFractionDigits: digits });
  }

  /** @param {number} minutes */
  length(minutes) {
    const [unit, size] = minutes % 1440 ? (minutes % 60 ? ["minute", 1] : ["hour", 60]) : ["day", 1440];
    return (minutes / size).toLocaleString(this.#language, { style: "unit", unit, unitDisplay: "short" });
  }
}

/**
 * Writes a length of time as a timer does: "4:05".
 * @param {number} seconds
 */
export function countdown(seconds) {
  const whole = Math.max(0, Math.ceil(seconds));
  const parts = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60, whole % 60].slice(whole < 3600 ? 1 : 0);
  return parts.map((part, index) => String(part).padStart(index ? 2 : 1, "0")).join(":");
}
