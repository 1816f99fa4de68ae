const BEHIND = {
  rake: (hand) => hand.rake > 0,
  showdown_net: showsDown,
  non_showdown_net: (hand) => !showsDown(hand),
};
const GROUPINGS = {
  position: (hand) => hand.position,
  stakes: (hand) => (hand.tournament ? null : hand.bigBlind),
  game: (hand) => hand.game,
  hand: (hand) => hand.holding,
  session: (hand) => hand.session,
  day: (hand) => hand.time?.slice(0, 10) ?? null,
  month: (hand) => hand.time?.slice(0, 7) ?? null,
  unit: (hand) => hand.unit,
};

/** A test of whether a hand is behind a figure of one row: in a statistic, whether the hero did so, or with `everyChance` could have. */
function isBehind({ figure, row, everyChance }) {
  const isSix = row.six_handed || (row.compared && settings.stats.baselines[0].experts);
  const keys = Object.keys(GROUPINGS).filter((key) => key in row);
  const statistic = STATISTICS.get(figure);
  const counts = statistic ? (hand) => timesIn(everyChance ? hand.chances : hand.times, statistic) : BEHIND[figure] ?? (() => true);
  return (hand) => hand.net != null && (hand.six || !isSix) && keys.every((key) => GROUPINGS[key](hand) === row[key]) && counts(hand);
}

/** The hero's statistics. The library has counted each hand, so this only adds up those that the filters keep.
 * @param {HTMLElement} section */
function showStats(section, all, pick) {
  const legend = settings.legend;
  const AMOUNTS = {
    net: (hand) => hand.net,
    adjusted_net: (hand) => hand.adjusted,
    rake: (hand) => hand.rake,
    showdown_net: (hand) => (showsDown(hand) ? hand.net : 0),
    non_showdown_net: (hand) => (showsDown(hand) ? 0 : hand.net),
  };
  const ORDER = { position: (row) => settings.positions.indexOf(row.position), stakes: (row) => Number(row.stakes) };

  function counts(hands) {
    const side = (one, name) => hands.reduce((sum, hand) => sum + timesIn(hand[name], one), 0);
    const rates = legend.statistics.map((one) => [one.name, { times: side(one, "times"), chances: side(one, "chances") }]);
    return { hands: hands.length, stats: Object.fromEntries(rates) };
  }

  function rowOf(hands) {
    const six = hands.filter((hand) => hand.six);
    const row = { unit: hands[0].unit, ...counts(hands) };
    for (const [name, amountOf] of Object.entries(AMOUNTS)) {
      const [prefix, won] = [name === "rake" ? "rake_" : name.slice(0, -3), hands.map((hand) => amountOf(hand) / hand.bigBlind)];
      const mean = won.reduce((sum, one) => sum + one) / won.length;
      const margin = 1.96 * Math.sqrt(won.reduce((sum, one) => sum + (one - mean) ** 2, 0) / (won.length - 1) / won.length);
      row[name] = hands.reduce((sum, hand) => sum + Number(amountOf(hand)), 0).toFixed(8);
      row[`${prefix}bb_per_100`] = Number((100 * mean).toFixed(4));
      row[`${prefix}interval`] = won.length < legend.fewestHands ? null : [100 * (mean - margin), 100 * (mean + margin)];
    }
    return { ...row, six_handed: six.length === hands.length ? row : six.length ? counts(six) : null };
  }

  function rowsBy(by, hands) {
    const groups = grouped(hands, (hand) => [`${GROUPINGS[by](hand)} ${hand.unit}`]);
    const rows = [...groups.values()].map((some) => ({ ...rowOf(some), [by]: GROUPINGS[by](some[0]) }));
    const order = ["unit", "game"].includes(by) ? (row) => -row.hands : ORDER[by] ?? (() => 0);
    return rows.sort((a, b) => order(a) - order(b));
  }

  const [menu, draw] = [find("select", section), statsView(legend, { pick, titleOf: (game) => settings.games[game] })];
  let kept = all;

  function show() {
    const own = kept.filter((hand) => hand.net != null);
    const differences = kept.length === all.length ? settings.stats.differences : []; // they were found in all the hands
    const rows = menu.value ? rowsBy(menu.value, own) : [];
    find(".nothing", section).hidden = own.length > 0;
    section.append(draw({ ...settings.stats, differences, by: menu.value, rows, totals: rowsBy("unit", own) }));
  }

  let [start, latest] = [null, -Infinity];
  for (const hand of all) {
    const time = hand.time && Date.parse(`${hand.time.replace(" ", "T")}Z`);
    if (time - latest > legend.sessionGap * 60_000) start = hand.time;
    [hand.session, latest] = time ? [start, time] : [null, latest];
  }
  menu.onchange = show;
  keep("tables", "row", () => find("button[aria-pressed=true]", section)?.getAttribute("value"), (row) => find(`[value="${row}"]`, section)?.click());
  return (hands) => {
    kept = hands;
    show();
  };
}
