// The ranges to shove and to call with, when stacks are short.

import { TOOLS } from "../core/address.js";
import { amounts } from "../core/amounts.js";
import { block, choices, element, fill, find, findAll, rangeText, say, seatColour, span, table } from "../core/dom.js";
import { chips, count, money, percent } from "../core/format.js";
import { games } from "../core/games.js";
import { leftOut } from "../core/prizes.js";
import { state, update, watch } from "../core/state.js";
import { playGrid } from "../widgets/gains.js";
import { tool } from "../widgets/tool.js";

const [shovers, callers] = [find("#shovers"), find("#callers")];
/** @type {Json} */ let solved; // once there is an answer
let shown = ""; // the shover and the caller whose grids are in the page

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

function play(seat, verb, { range: text, share, weights, gains }) {
  const title = `${solved.positions[seat]} ${verb}`;
  const code = element("code", {}, text ? rangeText(text) : "no hand");
  return element("section", { className: "play panel", ariaLabel: title, style: seatColour(seat) },
    block("heading", element("h2", {}, title), span("of-hands", percent(share)), text ? copier(title, code) : null),
    playGrid(games.get("holdem"), title, gains, solved.unit, weights),
    code);
}

/** One entry of the lists `push`, `push_share` and so on, as an overcall has it. */
function entry(kind, pick) {
  const [range, share, weights, gains] = ["", "_share", "_weights", "_gains"].map((end) => pick(solved[kind + end]));
  return { range, share, weights, gains };
}

function showShover() {
  const { positions } = solved;
  const seat = Math.max(positions.slice(0, -1).indexOf(state.shover), 0);
  const overcalls = solved.overcalls.filter(({ after }) => after.length === 2 && after[0] === positions[seat]);
  const behind = overcalls.filter(({ after }) => after[1] === state.caller);
  const [before, caller] = [shown, behind.length ? state.caller : ""];
  shown = `${seat} ${caller}`;
  if (shown === before) return;
  findAll("input", shovers)[seat].checked = true;
  const names = ["", ...new Set(overcalls.map(({ after }) => after[1]))];
  if (!before.startsWith(`${seat} `)) fill(callers, choices("caller", names.map((name) => [name, name || "Nobody yet"])));
  findAll("input", callers)[names.indexOf(caller)].checked = true;
  find("#called-by").hidden = !overcalls.length;
  const calls = solved.call[seat].map((_, at) => seat + 1 + at).filter((later) => !caller || positions[later] === caller);
  fill(find("#pushfold .grids"),
    play(seat, "shoves", entry("push", (list) => list[seat])),
    calls.map((later) => play(later, "calls", entry("call", (list) => list[seat][later - seat - 1]))),
    behind.map((one) => play(positions.indexOf(one.seat), "overcalls", one)));
}

function show(answer, question) {
  const { positions, stacks, opener, unit, push_share, values, caveat, exploitability, deals } = answer;
  if (String(positions) !== String(solved?.positions)) fill(shovers, choices("shover", positions.slice(0, -1).map((name) => [name, name])));
  [solved, shown] = [answer, ""];
  find(".first-in").hidden = false;
  say(find("#shovers-title"), opener ? `Over ${opener}'s raise` : "First in");
  showShover();
  say(find("#pushfold-key"), `A hand is painted by how often it plays. Its figure is its gain over folding, in ${unit}.`);
  fill(find("#pushfold-seats"), table(["Seat", "Stack", opener ? "Shoves first" : "Shoves first in", `Worth, in ${unit}`], positions.map((name, seat) =>
    [name, chips(stacks[seat]), seat in push_share ? percent(push_share[seat]) : "–", money(values[seat])])));
  const [most, error] = [exploitability, Math.max(...answer.push_std_error)].map((figure) => Number(figure.toPrecision(2)));
  const sampled = deals ? ` That is estimated from ${count(deals)} deals, which leave a shove's gain a standard error of up to ${error}.` : "";
  say(find("#pushfold-caveat"), `${caveat} Exploitability: no seat can gain over ${most} in ${unit} a hand by playing other ranges.${sampled}`);
  return [...answer.warnings, ...leftOut(question)];
}

tool("pushfold", {
  readers: {
    stacks: amounts, blinds: (text) => amounts(text.replace("/", " ")), ante: String, bb_ante: String, prizes: amounts,
    bounties: amounts, progressive: (word) => word === "yes" && Boolean(state.pushfold_bounties.trim()),
    opener: String, open_to: String, open_range: String,
  },
  needs: { stacks: "2 to 9 stacks, with the big blind's last" },
  examples: {
    "Heads-up": TOOLS.pushfold.example,
    "Six seats": { pushfold_stacks: "12 9 15 7 20 11", pushfold_blinds: "0.5 1", pushfold_ante: "0.125" },
    Bubble: { pushfold_stacks: "3000 4500 1500 6000", pushfold_blinds: "150 300", pushfold_bb_ante: "300", pushfold_prizes: "50 30 20" },
    Knockout: { pushfold_stacks: "9 14 6 20", pushfold_prizes: "50 30 20", pushfold_bounties: "10 25 10 15", pushfold_progressive: "yes" },
    "Over a raise": { pushfold_stacks: "30 18 22 15", pushfold_opener: "CO", pushfold_open_to: "2.2", pushfold_open_range: "25%" },
  },
  show,
  gist: ({ positions, push_share }) => `Shoves: ${push_share.map((share, seat) => `${positions[seat]} ${percent(share)}`).join(", ")}.`,
});

shovers.onchange = () => update({ shover: find(":checked", shovers).value });
callers.onchange = () => update({ caller: find(":checked", callers).value });
watch(() => solved && showShover());
