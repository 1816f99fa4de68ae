// The hands behind a figure, a page at a time, in a dialog.

import { asOutcome, post, Refusal } from "../../core/api.js";
import { Asker } from "../../core/asker.js";
import { cards, element, fill, find, markStale, say, span, table } from "../../core/dom.js";
import { count, fixed, plural, sentence } from "../../core/format.js";
import { notesForm } from "./notes.js";

const AMOUNTS = { adjusted_net: "Adjusted", rake: "Rake" };
const dialog = find("dialog#listing");
const [body, detail, status] = [find("#listed"), find("#listed-hand"), find("#listing-status")];
const [earlier, later, close] = ["earlier", "later", "close"].map((name) => find(`button#listing-${name}`));
let [asked, opened] = [/** @type {Json} */ ({}), /** @type {?Json} */ (null)];

async function open(hand) {
  opened = hand;
  const found = await post("/api/notes", { number: hand.number }).catch(asOutcome);
  if (opened !== hand) return;
  if (found instanceof Refusal) return fill(detail, span("error", sentence(found.message)));
  fill(detail,
    element("a", { href: `/hands/${hand.number}`, target: "_blank" }, "Review this hand, with its reads and verdicts"),
    notesForm({ number: hand.number }, found),
    element("pre", {}, found.text));
  detail.scrollIntoView({ block: "nearest" });
}

const asker = new Asker("/api/stats/hands", {
  waiting: () => markStale([body], true),
  refused: (refusal) => say(status, sentence(refusal.message)),
  answered({ total, counted, hands }, { skip, figure }) {
    const row = (hand) => [
      element("button", { className: "quiet", onclick: () => open(hand) }, element("bdi", {}, hand.id || "–")),
      hand.time?.slice(0, 16) ?? "–",
      element("bdi", {}, hand.player),
      hand.position ?? "–",
      cards(hand.cards ?? ""),
      cards(hand.board),
      counted < total && (hand.counts ? "yes" : "no"),
      span(figure === "rake" ? "" : hand.bb < 0 ? "loss" : "gain", `${fixed(hand.bb, 1)} bb`),
    ];
    fill(body, table(["Hand", "Time", "Player", "Position", "Cards", "Board", counted < total ? "Did so" : "", AMOUNTS[figure] ?? "Net"], hands.map(row)));
    const some = counted < total ? ` The ${count(counted)} that count come first.` : "";
    say(status, `${total ? `${count(skip + 1)}–${count(skip + hands.length)} of ` : ""}${plural(total, "hand")}.${some}`);
    [earlier.disabled, later.disabled] = [!skip, skip + hands.length >= total];
    later.onclick = () => turn(skip + hands.length);
    markStale([body], false);
  },
});

/** @type {number[]} */ const skips = [];

function turn(skip) {
  skips.push(skip);
  asker.ask({ ...asked, skip });
}

earlier.onclick = () => turn(skips.splice(-2)[0]);
close.onclick = () => dialog.close();

export function listHands(title, question) {
  [asked, opened, skips.length] = [question, null, 0];
  say(find("#listing-title"), title);
  say(status, "");
  for (const part of [body, detail]) fill(part);
  asker.withdraw();
  turn(0);
  dialog.showModal();
}
