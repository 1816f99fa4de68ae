// Figures as text.

export const count = new Intl.NumberFormat("en-US", { maximumFractionDigits: 2 }).format;
export const plural = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
export const percent = (share, digits = 1) => `${(100 * share).toFixed(digits)}%`;
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const words = (name) => sentence(name.replaceAll("_", " "));
export const plusMinus = (error) => `±${Number((100 * error).toPrecision(2))}%`;

/** How a result or a study was found. */
export function method({ method, deals, players }) {
  if (method === "exact") return `Exact: ${plural(deals, "deal")}.`;
  const error = Math.max(...players.map((player) => player.std_error));
  return `Monte Carlo: ${plural(deals, "deal")}, std error ${plusMinus(error)}.`;
}
