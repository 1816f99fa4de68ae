// The statistics of the database's hands: the hero's, one opponent's or the pool's.

import { TOOLS } from "../../core/address.js";
import { get, insist, Refusal } from "../../core/api.js";
import { Asker } from "../../core/asker.js";
import { conceal, element, fill, find, markStale, remark, say } from "../../core/dom.js";
import { count, sentence } from "../../core/format.js";
import { state, update, watch } from "../../core/state.js";
import { chart } from "../../widgets/charts.js";
import { bind, bindWith, flagAmong } from "../../widgets/fields.js";
import { listHands } from "./listing.js";
import { notesForm } from "./notes.js";

const KEYS = Object.keys(TOOLS.stats.blank);
const LINES = [["Net", "net_bb", "series-1"], ["All-in adjusted", "adjusted_bb", "series-2"], ["At showdown", "showdown_bb", "series-3"]];
const [figures, note] = [find("#stats .figures"), find("#stats .note")];
/** @type {?Promise<{ draw: Function, siteOf: Function }>} */ let view = null;
let shown = /** @type {Json} */ ({});

function question() {
  const given = Object.fromEntries(KEYS.map((key) => [key.replace("stats_", ""), state[key]]).filter(([, value]) => value.trim()));
  return { ...given, pool: Boolean(given.pool) };
}

function pick({ figure, row, title, pool }) {
  const { player, ...rest } = shown;
  listHands(title, { ...(pool ? { ...rest, pool, but: player } : shown), figure, row });
}

const visit = ({ player, site }) => update({ stats_by: "", stats_player: player ?? "", stats_pool: player ? "" : "1", stats_site: site });

const graph = new Asker("/api/stats/graph", {
  refused: () => conceal(find("#stats-graph"), true),
  answered(sums) {
    const line = (name, y, token) => ({ name, x: sums.hands, y, mode: "lines", line: { width: 1.8, color: Theme.colour(token) }, hovertemplate: "%{y:,.1f} bb" });
    chart(find("#stats .chart"), () => ({
      data: [
        ...LINES.map(([name, key, token]) => line(name, sums[key], token)),
        line("Without showdown", sums.net_bb.map((net, at) => net - sums.showdown_bb[at]), "loss"),
      ],
      layout: { hovermode: "x unified", xaxis: { title: { text: "Hands played" }, tickformat: ",d" }, yaxis: { ticksuffix: " bb", tickformat: ",~f" } },
    }));
  },
});

async function loadView() {
  const legend = await insist(() => get("/api/legend"), () => true);
  const siteOf = (site) => legend.sites[site] ?? sentence(site);
  return { draw: statsView(legend, { pick, visit, titleOf: (game) => legend.games[game], siteOf }), siteOf };
}

function heading({ profile }, siteOf) {
  if (!profile) return [];
  const { player, sites } = profile;
  const notes = sites.length === 1 ? notesForm({ player, site: sites[0] }, profile) : player && remark("Choose a site to see and edit your notes.");
  return [element("h2", {}, element("bdi", {}, player ? `${player} (${sites.map((site) => siteOf(site)).join(", ")})` : "All opponents")), notes];
}

const asker = new Asker("/api/stats", {
  waiting: () => markStale([figures], true),
  slow: (reason) => say(note, reason),
  refused(refusal) {
    conceal(figures, true);
    say(note, flagAmong(KEYS, new Refusal(refusal.message, `stats_${refusal.field}`)));
  },
  async answered(stats, asked) {
    shown = asked;
    view ??= loadView();
    const { draw, siteOf } = await view;
    if (shown !== asked) return;
    const [isEmpty, hasGraph] = [!stats.rows.length && !stats.tournaments.length, stats.totals.length > 0 && !asked.pool];
    const advice = "There are no hands of yours yet. Drop some on this page, and give your name on the Review tab if the files omit it.";
    flagAmong(KEYS, null);
    const warnings = stats.warnings.map(sentence).join("\n") || (isEmpty ? advice : "");
    const skipped = stats.skipped.length && `Skipped ${count(stats.skipped.length)}, which the review lists.`;
    say(note, [warnings, skipped].filter(Boolean).join("\n"));
    fill(find("#stats-answer"), heading(stats, siteOf), draw(stats));
    conceal(figures, isEmpty);
    conceal(find("#stats-graph"), !hasGraph);
    graph.withdraw();
    if (hasGraph) graph.ask({ ...asked, by: null, unit: stats.totals[0].unit });
    markStale([figures], false);
  },
});

bindWith({ stats_pool: "" }, "stats_player");
bindWith({ stats_player: "" }, "stats_pool");
bind(...KEYS.filter((key) => !["stats_player", "stats_pool"].includes(key)));
watch(() => {
  if (state.tab === "stats") return asker.ask(question());
  asker.withdraw();
  find("dialog#listing").close();
});
