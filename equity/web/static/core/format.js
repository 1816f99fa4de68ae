// Figures as text.

export const count = new Intl.NumberFormat("en-US", { maximumFractionDigits: 2 }).format;
export const plural = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
export const percent = (share, digits = 1) => `${(100 * share).toFixed(digits)}%`;
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const words = (name) => sentence(name.replaceAll("_", " "));
export const plusMinus = (error) => `±${Number((100 * error).toPrecision(2))}%`;
export const quote = (text) => `“${text.length > 40 ? `${text.slice(0, 40)}…` : text}”`;
export const chips = new Intl.NumberFormat("en-US", { maximumFractionDigits: 9 }).format;

/** @param {"auto" | "exceptZero" | "negative"} signDisplay */
export const fixed = (number, places, signDisplay = "exceptZero") =>
  Number(number).toLocaleString("en-US", { minimumFractionDigits: places, maximumFractionDigits: places, signDisplay }).replace("-", "−");

/** To the cent, or to three digits where that is finer. */
const placesFor = (value) => (value ? Math.min(Math.max(2, 2 - Math.floor(Math.log10(Math.abs(value)))), 8) : 2);
export const money = (value) => fixed(value, placesFor(value), "auto");
export const signed = (value) => fixed(value, placesFor(value));

/** How a result or a study was found. @param {Json} answer */
export function method({ method, deals, players }) {
  if (method === "exact") return `Exact: ${plural(deals, "deal")}.`;
  const error = Math.max(...players.map((player) => player.std_error));
  return `Monte Carlo: ${plural(deals, "deal")}, std error ${plusMinus(error)}.`;
}
