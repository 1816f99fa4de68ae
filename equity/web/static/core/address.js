// The state, as the address holds it. Bookmarks keep this form: a change of meaning needs a new version.

import { written } from "./amounts.js";
import { quote } from "./format.js";
import { games, TWO_CARD_GAMES } from "./games.js";
import { soFar } from "./steps.js";

const VERSION = "1";
const MOST_PLAYERS = Math.max(...[...games.values()].map((game) => game.max_players));
const CHOICES = {
  tab: ["calc", "study", "solver", "draw", "icm", "shove", "pushfold", "review", "stats"],
  game: [...games.keys()],
  method: ["auto", "exact", "monte-carlo"],
  shove_game: TWO_CARD_GAMES,
  solver_game: TWO_CARD_GAMES,
  solver_on: ["", "1"],
  pushfold_progressive: ["no", "yes"],
  stats_by: ["", "position", "player", "stakes", "game", "hand", "session", "day", "month"],
  stats_pool: ["", "1"],
};
const SPOT = { tab: "calc", game: "holdem", board: "", dead: "", pot: "", call: "" };
const SPOT_OPTIONS = { method: "auto", player: "1", stacks: "", prizes: "", bounty: "" };
const CHART = { shover: "", caller: "" }; // the seats that Push or fold shows
const OPTIONAL = { ...SPOT_OPTIONS, ...CHART };
const SPOT_KEYS = ["players", ...Object.keys({ ...SPOT, ...SPOT_OPTIONS }).filter((key) => key !== "tab")];

export const EMPTY_SPOT = {
  tab: "calc", players: ["", ""], player: "1", board: "", dead: "", pot: "", call: "", stacks: "", prizes: "", bounty: "",
};

/** @type {<Keys>(blank: Keys, example: Partial<Keys>) => { blank: Keys, example: Keys }} */
const toolKeys = (blank, example) => ({ blank, example: { ...blank, ...example } });

/** The keys of each tab that has a form of its own. An address that has none of a tab's keys shows its example. */
export const TOOLS = {
  solver: toolKeys(
    {
      solver_oop: "", solver_ip: "", solver_board: "", solver_game: "holdem", solver_pot: "", solver_stack: "", solver_bets: "",
      solver_raises: "", solver_rake: "", solver_rake_cap: "", solver_accuracy: "", solver_locks: "", solver_line: "", solver_on: "",
      solver_hand: "",
    },
    {},
  ),
  draw: toolKeys(
    { deck: "", desired: "", seen: "", seen_desired: "", draw: "", hits: "", up_to: "" },
    { deck: "52", desired: "9", seen: "5", draw: "2" },
  ),
  icm: toolKeys(
    { icm_stacks: "", icm_prizes: "", icm_before: "" },
    { icm_stacks: "5000 3000 2000", icm_prizes: "50 30 20" },
  ),
  shove: toolKeys(
    {
      shove_hand: "", shove_range: "", shove_calls: "", shove_pot: "", shove_risk: "", shove_call: "",
      shove_board: "", shove_game: "holdem", shove_stacks: "", shove_prizes: "", shove_bounty: "",
    },
    { shove_hand: "random", shove_range: "60%", shove_calls: "22+,A2s+,KTs+,QJs,A7o+,KJo+", shove_pot: "2", shove_risk: "11" },
  ),
  pushfold: toolKeys(
    {
      pushfold_stacks: "", pushfold_blinds: "", pushfold_ante: "", pushfold_bb_ante: "", pushfold_prizes: "", pushfold_bounties: "",
      pushfold_progressive: "no", pushfold_opener: "", pushfold_open_to: "", pushfold_open_range: "",
    },
    { pushfold_stacks: "10 10", pushfold_blinds: "0.5 1" },
  ),
  stats: toolKeys(
    {
      stats_by: "", stats_pool: "", stats_player: "", stats_since: "", stats_until: "", stats_stakes: "", stats_game: "",
      stats_position: "", stats_opponent: "", stats_site: "", stats_tag: "",
    },
    {},
  ),
};

/** @returns {typeof TOOLS.solver.blank & typeof TOOLS.draw.blank & typeof TOOLS.icm.blank & typeof TOOLS.shove.blank & typeof TOOLS.pushfold.blank & typeof TOOLS.stats.blank} */
const everyTool = (choose) => Object.assign({}, ...Object.values(TOOLS).map(choose));

/** The solver's keys for the calculator's spot. Its pot is from before any bet to call, if that is plain to see. */
export function solverSpot({ players, board, game, pot, call }) {
  const isPlain = [pot, call].every((text) => /^\d+(\.\d\d?|\.\d{4,})?$/.test(text.trim())) && Number(pot) > Number(call);
  const solver_pot = !call.trim() ? pot : isPlain ? written(pot - call) : "";
  const solver_game = TWO_CARD_GAMES.includes(game) ? game : "holdem";
  const [solver_oop, solver_ip] = players.map((text) => soFar(text, { game, board }));
  return { solver_oop, solver_ip, solver_board: board, solver_game, solver_pot };
}

const FIRST_VIEW = {
  ...SPOT,
  ...OPTIONAL,
  ...everyTool(({ example }) => example),
  report: "",
  players: [
    "66+,A9s+,A5s-A4s,KTs+,QTs+,JTs,T9s,AJo+,KQo,55-22:0.5,98s-76s:0.5",
    "JJ-22,AQs-A2s,K8s+,Q9s+,J9s+,T8s+,97s+,87s,76s,65s,AQo-ATo,KJo+,QJo",
  ],
  board: "Kh9h6c",
  pot: "100",
  call: "50",
};

/** `fromExample` names the keys whose values the user has not entered. No address holds it. */
export const EXAMPLE = { ...FIRST_VIEW, fromExample: Object.keys(FIRST_VIEW) };

export class BadAddress extends Error {}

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

// In an address + is a space, which would turn a typed QQ+ into QQ. It is a plus where only a typist
// puts one: at the end, or before a space or a sign that a program would have encoded.
const RANGES = /(?<=^|&)(p|shove_hand|shove_range|shove_calls|solver_oop|solver_ip|solver_locks)=[^&]*/g;
const withPluses = (hash) =>
  hash.replace(/^#/, "").replace(RANGES, (range) => range.replace(/(?<=[a-z\d])\+(?=$|%20|[,;:!|@)\]}[])/gi, "%2B"));

/** What to tell the user if a + that may have been meant as a plus was read as a space. */
export function doubtAbout(hash) {
  const doubtful = withPluses(hash).match(RANGES)?.find((range) => /[a-z\d]\+/i.test(range) && !/%2B/i.test(range));
  if (!doubtful) return "";
  const [text] = new URLSearchParams(doubtful).values();
  return `A + in the address was read as a space, in ${quote(text)}. Write %2B there for a plus.`;
}

/** The part of the state `before` that an address has nothing to say about: the work in other tabs than its own. */
function workElsewhere(before, given, tab) {
  const parts = Object.entries(TOOLS).map(([name, { blank }]) => [[name], Object.keys(blank)]);
  const left = [...parts, [["calc", "study"], SPOT_KEYS], [["pushfold"], Object.keys(CHART)]]
    .filter(([tabs, keys]) => !tabs.includes(tab) && !keys.some((key) => given.has(key === "players" ? "p" : key)));
  return Object.fromEntries(left.flatMap(([, keys]) => keys.map((key) => [key, before[key]])));
}

/** A link that is followed from the state `before` changes only what it speaks of. */
export function readAddress(hash, /** @type {?Json} */ before = null) {
  const text = withPluses(hash);
  if (!text) return EXAMPLE;
  const given = new URLSearchParams(text);
  check(given.has("v"), "it names no version");
  check(given.get("v") === VERSION, `it is of version ${quote(given.get("v"))}, and this page reads version ${VERSION}`);
  check(decodes(text), "it is cut short or damaged at a % sign. Write a percent sign as %25");
  check(!text.match(RANGES)?.some((range) => /\+%(2C|3A)/i.test(range)), "a + in a range must be written %2B");

  const examples = everyTool(({ blank, example }) => (Object.keys(blank).some((key) => given.has(key)) ? {} : example));
  const state = { ...SPOT, ...OPTIONAL, ...everyTool(({ blank }) => blank), ...examples, report: "" };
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
  const startsSolver = state.tab === "solver" && Object.keys(TOOLS.solver.blank).every((key) => !given.has(key));
  const kept = before ? workElsewhere(before, given, state.tab) : {};
  const found = { ...state, players, ...kept };
  const fromExample = Object.keys(found).filter((key) => (key in kept ? before?.fromExample.includes(key) : key in examples));
  return { ...found, ...(startsSolver && solverSpot(found)), fromExample };
}

export function writeAddress(state) {
  const pairs = (keys) => keys.map((key) => [key, state[key]]);
  const changed = (usual) => Object.keys(usual).filter((key) => state[key] !== usual[key]);
  const inUse = Object.entries(TOOLS).filter(([tab, { example }]) => state.tab === tab || changed(example).length > 0);
  const address = new URLSearchParams([
    ["v", VERSION],
    ...pairs(["tab", "game"]),
    ...state.players.map((text) => ["p", text]),
    ...pairs(["board", "dead", "pot", "call", ...changed(OPTIONAL)]),
    ...pairs(inUse.flatMap(([, { blank }]) => Object.keys(blank))),
    ...pairs(state.tab === "review" && state.report ? ["report"] : []),
  ]);
  return `#${address}`.replaceAll("+", "%20");
}
