// The answer: each player's share, how it was found, and the verdict on a call.

import { readFields } from "./amounts.js";
import { Asker } from "./api.js";
import { bar, block, element, fill, find, markStale, remark, say, seatColour, span } from "./dom.js";
import { bind, flagAmong } from "./fields.js";
import { method, percent, sentence } from "./format.js";
import { TOURNAMENT } from "./prizes.js";
import { panels } from "./seats.js";
import { askAboutSpot, hasTwoBoards, spellings } from "./spot.js";
import { game, refresh, state, watch } from "./state.js";
import { slowReason } from "./status.js";
import { verdict, VERDICTS } from "./verdict.js";

const FOLDED = Object.keys(TOURNAMENT);
const FIELDS = ["players", "board", "dead", "pot", "call", ...FOLDED];
const PLACES = {
  board: "the board", dead: "the dead cards", pot: "the pot", call: "the amount to call",
  stacks: "the stacks", prizes: "the prizes", bounty: "the bounty",
};
const NO_PRICE = "Give the pot and the amount to call, to see whether Player 1 should.";
const note = find("#results-note");
const tournament = find("#tournament");
const figures = () => document.querySelectorAll("#results .figures, .seat .figures");
const equityText = (player) => (player ? percent(player.equity, 2) : "–");

function shareRow(player, seat) {
  const { win = 0, tie = 0, equity = 0, high, low, board_equities: boards } = player ?? {};
  const parts = game().has_low || hasTwoBoards() ? { Scoop: win, Split: tie } : { Win: win, Tie: tie };
  const details = (shares) => block("details small muted", Object.entries(shares).map(([name, share]) =>
    span(name.toLowerCase().replace(" ", "-"), `${name} `, element("b", {}, player ? percent(share, 2) : "–"))));
  return element("div", { className: "share", style: seatColour(seat) },
    span("who", `Player ${seat + 1}`),
    span("equity", equityText(player)),
    bar(win, equity - win),
    details({ ...parts, ...(game().has_low && { High: high, Low: low }) }),
    hasTwoBoards() && details({ "Board 1": boards?.[0], "Board 2": boards?.[1] }));
}

/** With no result, the figures are blank. */
function show(result, question) {
  const players = state.players.map((_, seat) => result?.players[seat]);
  fill(find("#shares"), players.map(shareRow));
  players.forEach((player, seat) => say(find(".equity", panels[seat].node), equityText(player)));
  say(find("#method"), result ? method(result) : "");
  fill(find("#verdict"), result && (result.verdict ? verdict(result, question) : remark(NO_PRICE)));
  const spoken = result?.players.map((player, seat) => `Player ${seat + 1}: ${percent(player.equity)}.`) ?? [];
  say(find("#spoken"), [...spoken, VERDICTS[result?.verdict] ?? ""].join(" "));
}

/** Put a refusal beside its field, which may be out of sight. Returns why there is no answer. */
function object(refusal) {
  for (const panel of panels) panel.object(refusal);
  flagAmong(FIELDS, refusal);
  if (!refusal) return "";
  if (FOLDED.includes(refusal.field)) tournament.open = true;
  const [field, seat] = refusal.field?.split(".") ?? [];
  const place = seat ? `Player ${Number(seat) + 1}` : PLACES[field];
  return place ? `No answer yet: see ${place}.` : sentence(refusal.message);
}

const asker = new Asker("/api/calculate", {
  waiting() {
    if (find("#shares").childElementCount !== state.players.length) show(null);
    markStale(figures(), true);
  },
  slow() {
    show(null);
    object(null);
    say(note, slowReason());
  },
  answered(result, question) {
    const { board, dead } = question;
    show(result, question);
    say(note, object(null));
    markStale(figures(), false);
    spellings.clear();
    spellings.set(board, result.board).set(dead, result.dead);
    if (board !== result.board || dead !== result.dead) refresh();
  },
  refused(refusal) {
    show(null);
    say(note, object(refusal));
    markStale(figures(), false);
  },
});

bind("pot", "call", "method", ...FOLDED);
watch((arrived) => {
  if (arrived && FOLDED.some((field) => state[field])) tournament.open = true;
  askAboutSpot(asker, ["calc", "study"].includes(state.tab), () => readFields(TOURNAMENT, (field) => state[field]));
});
