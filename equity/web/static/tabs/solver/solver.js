// The solver's form, and the question that it asks once Solve is pressed.

import { solverSpot, TOOLS } from "../../core/address.js";
import { Asker } from "../../core/asker.js";
import { conceal, element, fill, find, findAll, markStale, say } from "../../core/dom.js";
import { quote, sentence } from "../../core/format.js";
import { games } from "../../core/games.js";
import { state, update, watch } from "../../core/state.js";
import { bindWith } from "../../widgets/fields.js";
import { formOf, offerTwoCardGames } from "../../widgets/tool.js";
import { showSolution } from "./node.js";

const FIELDS = ["oop", "ip", "board", "game", "pot", "stack", "bets", "raises", "rake", "rake_cap", "accuracy", "locks"];
const NEEDS = { oop: "the range out of position", ip: "the range in position", board: "a board", pot: "the pot", stack: "the stack" };
const AFRESH = { solver_on: "", solver_line: "", solver_hand: "" };
const EXAMPLE = {
  solver_oop: "TT-22,AJs-A2s,KJs-K5s,Q8s+,J8s+,T8s+,97s+,86s+,75s+,65s,54s,AJo-A9o,KTo+,QTo+,JTo",
  solver_ip: "22+,A2s+,K7s+,Q8s+,J8s+,T8s+,97s+,87s,76s,65s,A8o+,KTo+,QTo+,JTo",
  solver_pot: "20",
  solver_stack: "60",
};

const { keys, flag, question } = formOf("solver_", Object.fromEntries(FIELDS.map((field) => [field, String])), NEEDS);
const [figures, note, progress, stop] = [find("#solver .figures"), find("#solver-note"), find("#solver progress"), find("#stop")];
let copied = { solver_oop: "", solver_ip: "", solver_board: "", solver_pot: "" };
let isStopped = false;
let [hand, isNewHand] = ["", false]; // the combo that the address names, and whether it is yet to be shown

function rest(message) {
  say(note, message);
  progress.value = 0;
  stop.ariaDisabled = "true";
  markStale([figures], false);
}

const asker = new Asker("/api/solve", {
  waiting() {
    flag(null);
    markStale([figures], true);
    stop.ariaDisabled = "false";
  },
  slow(reason, done) {
    say(note, reason);
    progress.value = done;
    markStale([figures], true, true);
  },
  refused(refusal) {
    conceal(figures, true);
    flag(refusal);
    rest(sentence(refusal.message));
  },
  answered(solution, { line, pot }, objection) {
    conceal(figures, false);
    showSolution(solution, /bbs?$/i.test(pot), isNewHand);
    isNewHand = false;
    const lost = objection ? [`This tree has no line ${quote(line)}, so this is its start`] : [];
    rest([...lost, ...solution.warnings].map((text) => `${sentence(text)}.`).join("\n") || "Solved.");
  },
});

const holds = (values) => Object.entries(values).every(([key, value]) => state[key] === value);

/** What the solver has no place for, if it holds the calculator's spot. */
function leftBehind() {
  const parts = [
    !games.get(state.game).grid && "game",
    state.players.length > 2 && "other players",
    state.dead.trim() && "dead cards",
    state.call.trim() && "bet to call",
    state.prizes.trim() && "prizes",
  ].filter(Boolean);
  const listed = new Intl.ListFormat("en").format(parts.map(String));
  return holds(solverSpot(state)) && parts.length ? ` This is the calculator's spot, without its ${listed}.` : "";
}

function fromCalculator() {
  copied = solverSpot(state);
  return { ...copied, ...AFRESH };
}

offerTwoCardGames(find("[name=solver_game]"));
fill(find("#solver .examples"),
  element("button", { className: "small", onclick: () => update(fromCalculator()) }, "The calculator's spot"),
  Object.entries({ "A river": "Qs8d3c7h2d", "A turn": "Ks9s6h2h" }).map(([title, solver_board]) =>
    element("button", { className: "small", onclick: () => update({ ...TOOLS.solver.blank, ...EXAMPLE, solver_board, solver_on: "1" }) }, title)));

bindWith({ solver_on: "" }, ...keys);
for (const input of findAll("#solver .fields input")) input.addEventListener("keydown", ({ key }) => key === "Enter" && find("#solve").click());

// The tab follows the calculator until its own spot is changed or solved.
find("nav [value=solver]").onclick = () => update({ tab: "solver", ...(holds(copied) && !state.solver_on && fromCalculator()) });
find("#to-solver").onclick = () => update({ tab: "solver", ...fromCalculator() });
find("#solve").onclick = () => {
  if (figures.hidden && stop.ariaDisabled === "true") asker.withdraw(); // so that a refused question is asked again
  update({ solver_on: "1" });
};
stop.onclick = () => {
  if (stop.ariaDisabled === "true") return;
  isStopped = true;
  update({ solver_on: "" });
  isStopped = false;
};

// A solve goes on while another tab is in sight.
watch(() => {
  if (state.solver_hand !== hand) {
    [hand, isNewHand] = [state.solver_hand, true];
    asker.withdraw(); // so that the same question is answered again
  }
  if (!state.solver_on) {
    asker.withdraw();
    conceal(figures, true);
    rest(isStopped ? "Stopped." : `${state.solver_stack ? "Press" : "Give the stack, and press"} Solve.${leftBehind()}`);
  } else if (state.tab === "solver") asker.askTyped(question, { line: state.solver_line });
});
