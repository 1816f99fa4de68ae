// The state, as the address holds it. Bookmarks keep this form: a change of meaning needs a new version.

import { games } from "./games.js";

const VERSION = "1";
const MOST_PLAYERS = Math.max(...[...games.values()].map((game) => game.max_players));
const CHOICES = {
  tab: ["calc", "study", "draw", "review"],
  game: [...games.keys()],
  method: ["auto", "exact", "monte-carlo"],
};
const SPOT = { tab: "calc", game: "holdem", board: "", dead: "", pot: "", call: "" };
const OPTIONAL = { method: "auto", player: "1" };

export const NO_DRAW = { deck: "", desired: "", seen: "", seen_desired: "", draw: "", hits: "", up_to: "" };
export const FLUSH_DRAW = { ...NO_DRAW, deck: "52", desired: "13", seen: "5", seen_desired: "4", draw: "2" };
export const EXAMPLE = {
  ...SPOT,
  ...OPTIONAL,
  ...FLUSH_DRAW,
  report: "",
  players: [
    "66+,A9s+,A5s-A4s,KTs+,QTs+,JTs,T9s,AJo+,KQo,55-22:0.5,98s-76s:0.5",
    "JJ-22,AQs-A2s,K8s+,Q9s+,J9s+,T8s+,97s+,87s,76s,65s,AQo-ATo,KJo+,QJo",
  ],
  board: "Kh9h6c",
  pot: "100",
  call: "50",
};

export class BadAddress extends Error {}

const quote = (text) => `“${text.length > 40 ? `${text.slice(0, 40)}…` : text}”`;

function check(holds, reason) {
  if (!holds) throw new BadAddress(`This address cannot be opened: ${reason}.`);
}

function decodes(text) {
  try {
    decodeURIComponent(text);
    return true;
  } catch {
    return false;
  }
}

export function readAddress(hash) {
  const text = hash.replace(/^#/, "");
  if (!text) return EXAMPLE;
  const given = new URLSearchParams(text);
  check(given.has("v"), "it names no version");
  check(given.get("v") === VERSION, `it is of version ${quote(given.get("v"))}, and this page reads version ${VERSION}`);
  check(decodes(text), "it is cut short or damaged at a % sign");
  // In an address + is a space, which would turn QQ+ into QQ.
  check(!/(^|&)p=[^&]*\+(&|,|:|%2C|%3A|$)/i.test(text), "a + in a range must be written %2B");

  const hasDraw = Object.keys(NO_DRAW).some((key) => given.has(key));
  const state = { ...SPOT, ...OPTIONAL, ...(hasDraw ? NO_DRAW : FLUSH_DRAW), report: "" };
  for (const [key, value] of given) {
    check(key === "p" || given.getAll(key).length === 1, `it has ${quote(key)} twice`);
    if (key === "p" || key === "v") continue;
    check(Object.hasOwn(state, key), `${quote(key)} is not one of its keys`);
    check(CHOICES[key]?.includes(value) ?? true, `there is no ${key} ${quote(value)}`);
    state[key] = value;
  }
  const needsPlayers = given.has("p") || ["calc", "study"].includes(state.tab);
  const players = needsPlayers ? given.getAll("p") : ["random", "random"];
  check(players.length >= 2 && players.length <= MOST_PLAYERS, `a spot needs 2 to ${MOST_PLAYERS} players, and it has ${players.length}`);
  check(players.some((_, seat) => `${seat + 1}` === state.player), `there is no player ${quote(state.player)}`);
  check(/^[\w-]*$/.test(state.report), `there is no report ${quote(state.report)}`);
  return { ...state, players };
}

export function writeAddress(state) {
  const pairs = (keys) => keys.map((key) => [key, state[key]]);
  const changed = (usual) => Object.keys(usual).filter((key) => state[key] !== usual[key]);
  const hasDraw = state.tab === "draw" || changed(FLUSH_DRAW).length > 0;
  const address = new URLSearchParams([
    ["v", VERSION],
    ...pairs(["tab", "game"]),
    ...state.players.map((text) => ["p", text]),
    ...pairs(["board", "dead", "pot", "call", ...changed(OPTIONAL)]),
    ...pairs(hasDraw ? Object.keys(NO_DRAW) : []),
    ...pairs(state.tab === "review" && state.report ? ["report"] : []),
  ]);
  return `#${address}`.replaceAll("+", "%20");
}
