// The classes that a player's range holds, from which the user chooses those to keep.

import { bar, block, element, remark, say, span, table } from "../../core/dom.js";
import { count, percent, plusMinus, words } from "../../core/format.js";
import { errorsOf } from "../../widgets/heat.js";

const MOST_LISTED = 120;

/** Classes are chosen first and kept together, since keeping one takes most of the others out of the table. */
function chooser(keep) {
  const chosen = new Set();
  const button = element("button", { className: "primary", value: "keep", onclick: () => chosen.size && keep([...chosen]) }, "Keep");
  const summary = element("p", { className: "room small", role: "status" });

  function show() {
    button.ariaDisabled = String(!chosen.size);
    say(summary, chosen.size ? [...chosen].join(" or ") : "Choose one class or several. A + takes better hands too.");
  }

  function toggle(value, label, title) {
    const node = element("button", { className: "class", value, title, ariaLabel: title, ariaPressed: false }, label);
    node.onclick = () => {
      if (!chosen.delete(value)) chosen.add(value);
      node.ariaPressed = String(chosen.has(value));
      show();
    };
    return node;
  }

  show();
  return { node: block("keep", button, summary), toggle };
}

/** `keep(classes)` hears of the user's choice. */
export function holdings({ made_hands, lows, draws }, hasBoard, keep) {
  const { node, toggle } = chooser(keep);
  const rows = (held, ranked, className = "") => Object.entries(held).flatMap(([key, holding]) => {
    const { combos, share, chance, equity, std_error, hands, parts } = holding;
    const name = key.replaceAll("_", " ");
    const listed = hands.slice(0, MOST_LISTED).join(" ") + (hands.length > MOST_LISTED ? " …" : "");
    return [[
      span(className, toggle(name, words(key.replace(/^top_pair_/, "")), words(key)), ranked ? toggle(`${name}+`, "+", `${words(key)} or better`) : []),
      element("span", { title: listed }, count(combos)), percent(share), percent(chance), bar(chance),
      equity === null ? "–" : element("span", { title: std_error ? plusMinus(std_error) : "" }, percent(equity)),
    ], ...rows(parts, ranked, "part")];
  });
  const classes = (title, held, ranked) => Object.keys(held).length > 0
    && table([title, "Combos", "Share", "With blockers", "", "Equity"], rows(held, ranked));
  const tables = [classes("Made hand", made_hands, hasBoard), classes("Low", lows), classes("Draw", draws)];
  const errors = Object.values({ ...made_hands, ...lows, ...draws }).map((held) => held.std_error);
  const key = remark("Share is of the range alone. The rest allows for the other players' blockers.");
  return tables.some(Boolean) ? [node, ...tables, key, errorsOf(errors)] : null;
}
