// Figures as text.

export const count = new Intl.NumberFormat("en-US", { maximumFractionDigits: 2 }).format;
export const plural = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
export const percent = (share, digits = 1) => `${(100 * share).toFixed(digits)}%`;
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const words = (name) => sentence(name.replaceAll("_", " "));
export const plusMinus = (error) => `±${Number((100 * error).toPrecision(2))}%`;
export const quote = (text) => `“${text.length > 40 ? `${text.slice(0, 40)}…` : text}”`;
export const chips = new Intl.NumberFormat("en-US", { maximumFractionDigits: 9 }).format;

/** To the cent, or to three digits where that is finer. */
export function money(value, signDisplay = "auto") {
  const places = value ? Math.min(Math.max(2, 2 - Math.floor(Math.log10(Math.abs(value)))), 8) : 2;
  return value.toLocaleString("en-US", { minimumFractionDigits: places, maximumFractionDigits: places, signDisplay }).replace("-", "−");
}

export const signed = (value) => money(value, "exceptZero");

/** How a result or a study was found. */
export function method({ method, deals, players }) {
  if (method === "exact") return `Exact: ${plural(deals, "deal")}.`;
  const error = Math.max(...players.map((player) => player.std_error));
  return `Monte Carlo: ${plural(deals, "deal")}, std error ${plusMinus(error)}.`;
}
