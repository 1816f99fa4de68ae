// The solver's form, and the question that it asks once Solve is pressed.

import { TOOLS } from "../../core/address.js";
import { Asker } from "../../core/asker.js";
import { conceal, element, fill, find, findAll, markStale, say } from "../../core/dom.js";
import { quote, sentence } from "../../core/format.js";
import { game, state, update, watch } from "../../core/state.js";
import { bindWith } from "../../widgets/fields.js";
import { formOf, offerTwoCardGames } from "../../widgets/tool.js";
import { showSolution } from "./node.js";
import { AFRESH, follow, fromCalculator, leftBehind, toSolver } from "./travel.js";

const FIELDS = ["oop", "ip", "board", "game", "pot", "stack", "bets", "raises", "rake", "rake_cap", "accuracy", "locks"];
const NEEDS = { oop: "the range out of position", ip: "the range in position", board: "a board", pot: "the pot", stack: "the stack" };
const EXAMPLE = {
  solver_oop: "TT-22,AJs-A2s,KJs-K5s,Q8s+,J8s+,T8s+,97s+,86s+,75s+,65s,54s,AJo-A9o,KTo+,QTo+,JTo",
  solver_ip: "22+,A2s+,K7s+,Q8s+,J8s+,T8s+,97s+,87s,76s,65s,A8o+,KTo+,QTo+,JTo",
  solver_pot: "20",
  solver_stack: "60",
};

const { keys, flag, question } = formOf("solver_", Object.fromEntries(FIELDS.map((field) => [field, String])), NEEDS);
const [figures, note, progress, stop] = [find("#solver .figures"), find("#solver-note"), find("#solver progress"), find("#stop")];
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

offerTwoCardGames(find("[name=solver_game]"));
fill(find("#solver .examples"),
  element("button", { className: "small", onclick: () => update(fromCalculator()) }, "The calculator's spot"),
  Object.entries({ "A river": "Qs8d3c7h2d", "A turn": "Ks9s6h2h" }).map(([title, solver_board]) =>
    element("button", { className: "small", onclick: () => update({ ...TOOLS.solver.blank, ...EXAMPLE, solver_board, solver_on: "1" }) }, title)));

bindWith({ solver_on: "" }, ...keys);
for (const input of findAll("#solver .fields input")) input.addEventListener("keydown", ({ key }) => key === "Enter" && find("#solve").click());

find("nav [value=solver]").onclick = follow;
find("#to-solver").onclick = toSolver;
find("#swap").onclick = () => update({ solver_oop: state.solver_ip, solver_ip: state.solver_oop, ...AFRESH });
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
  find("button#to-solver").disabled = !game().grid;
  if (state.solver_hand !== hand) {
    [hand, isNewHand] = [state.solver_hand, true];
    asker.withdraw(); // so that the same question is answered again
  }
  if (!state.solver_on) {
    asker.withdraw();
    conceal(figures, true);
    const lacks = ["pot", "stack"].filter((field) => !state[`solver_${field}`].trim()).map((field) => NEEDS[field]).join(" and ");
    rest(isStopped ? "Stopped." : `${lacks ? `Give ${lacks}, and press` : "Press"} Solve.${leftBehind()}`);
  } else if (state.tab === "solver") asker.askTyped(question, { line: state.solver_line });
});
