// The ranges to shove and to call with, when stacks are short.

import { TOOLS } from "../core/address.js";
import { amounts } from "../core/amounts.js";
import { block, choices, element, fill, find, findAll, rangeText, say, seatColour, span, table } from "../core/dom.js";
import { chips, money, percent } from "../core/format.js";
import { games } from "../core/games.js";
import { leftOut } from "../core/prizes.js";
import { state, update, watch } from "../core/state.js";
import { playGrid } from "../widgets/gains.js";
import { tool } from "../widgets/tool.js";

const shovers = find("#shovers");
/** @type {Json} */ let solved; // once there is an answer
let shown = -1; // the shover whose grids are in the page

function copier(title, code) {
  const button = element("button", { className: "quiet", ariaLabel: `Copy the range that ${title}` }, "Copy");
  button.onclick = async () => {
    getSelection()?.selectAllChildren(code); // for the user's own keys, if the browser refuses
    const copied = await navigator.clipboard?.writeText(code.textContent).then(() => true, () => false);
    say(button, copied ? "Copied" : "Selected");
  };
  button.onblur = () => say(button, "Copy");
  return button;
}

function play(seat, verb, text, share, weights, gains) {
  const title = `${solved.positions[seat]} ${verb}`;
  const code = element("code", {}, text ? rangeText(text) : "no hand");
  return element("section", { className: "play panel", ariaLabel: title, style: seatColour(seat) },
    block("heading", element("h2", {}, title), span("of-hands", percent(share)), text ? copier(title, code) : null),
    playGrid(games.get("holdem"), title, gains, solved.unit, weights),
    code);
}

function showShover() {
  const seat = Math.max(solved.positions.slice(0, -1).indexOf(state.shover), 0);
  if (seat === shown) return;
  shown = seat;
  findAll("input", shovers)[seat].checked = true;
  const { push, push_share, push_weights, push_gains, call, call_share, call_weights, call_gains } = solved;
  fill(find("#pushfold .grids"),
    play(seat, "shoves", push[seat], push_share[seat], push_weights[seat], push_gains[seat]),
    call[seat].map((text, at) => play(seat + 1 + at, "calls", text, call_share[seat][at], call_weights[seat][at], call_gains[seat][at])));
}

function show(answer, question) {
  const { positions, unit, push_share, values, caveat, exploitability } = answer;
  if (positions.length !== solved?.positions.length) fill(shovers, choices("shover", positions.slice(0, -1).map((name) => [name, name])));
  [solved, shown] = [answer, -1];
  find(".first-in").hidden = false;
  showShover();
  say(find("#pushfold-key"), `A hand is painted by how often it plays. Its figure is its gain over folding, in ${unit}.`);
  fill(find("#pushfold-seats"), table(["Seat", "Stack", "Shoves first in", `Worth, in ${unit}`], positions.map((name, seat) =>
    [name, chips(question.stacks[seat]), seat in push_share ? percent(push_share[seat]) : "–", money(values[seat])])));
  const most = Number(exploitability.toPrecision(2));
  say(find("#pushfold-caveat"), `${caveat} Exploitability: no seat can gain over ${most} in ${unit} a hand by playing other ranges.`);
  return [...answer.warnings, ...leftOut(question)];
}

tool("pushfold", {
  readers: { stacks: amounts, blinds: (text) => amounts(text.replace("/", " ")), ante: String, bb_ante: String, prizes: amounts },
  needs: { stacks: "2 to 9 stacks, with the big blind's last" },
  examples: {
    "Heads-up": TOOLS.pushfold.example,
    "Six seats": { pushfold_stacks: "12 9 15 7 20 11", pushfold_blinds: "0.5 1", pushfold_ante: "0.125" },
    Bubble: { pushfold_stacks: "3000 4500 1500 6000", pushfold_blinds: "150 300", pushfold_bb_ante: "300", pushfold_prizes: "50 30 20" },
  },
  show,
});

shovers.onchange = () => update({ shover: find(":checked", shovers).value });
watch(() => solved && showShover());
