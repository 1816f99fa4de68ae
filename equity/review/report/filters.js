/** The filter bar. It marks each hand as `kept` or not, and then calls `changed` with those kept. @param {HTMLElement} bar */
function startFilters(bar, hands, changed) {
  const MOST_NAMES = 200; // offered as the user types
  const fields = findAll("[name]", bar);
  const field = (name) => find(`[name=${name}]`, bar);
  const undated = hands.filter((hand) => !hand.time).length; // which any date leaves out
  const clear = find("button", bar);

  /** A tournament's blinds rise, so they are all one. */
  const stakesOf = (hand) => (hand.unit === TOURNAMENT ? TOURNAMENT : `${hand.unit} ${hand.bigBlind}`);
  const stakesText = (hand) => (hand.unit === TOURNAMENT ? "Tournaments" : `${money(hand.bigBlind)} ${hand.unit}`);

  /** Spaces around a name cannot be seen, and PokerNow adds " @ id" to the one a player chose. */
  const asTyped = (name) => [name, name.replace(/ @ [^@]*$/, "")].map((one) => one.trim().toLowerCase());

  const met = grouped(hands, (hand) => (hand.opponents ? hand.opponents.split("\n") : []));

  /** The name as typed, or else in any letter case, or else every name that has it inside. */
  function meant(typed) {
    const [wanted, names] = [typed.trim().toLowerCase(), [...met.keys()]];
    const same = met.has(typed) ? [typed] : names.filter((name) => asTyped(name).includes(wanted));
    return same.length ? same : names.filter((name) => name.toLowerCase().includes(wanted));
  }

  const TESTS = {
    from: (day) => (hand) => hand.time?.slice(0, 10) >= day,
    to: (day) => (hand) => hand.time?.slice(0, 10) <= day,
    stakes: (stakes) => (hand) => stakesOf(hand) === stakes,
    game: (game) => (hand) => hand.game === game,
    position: (position) => (hand) => hand.position === position,
    opponent(typed) {
      const found = new Set(meant(typed).flatMap((name) => met.get(name)));
      return (hand) => found.has(hand);
    },
  };

  function offer(name, keyOf, textOf, order) {
    const samples = [...new Map(hands.map((hand) => [keyOf(hand), hand])).values()].filter(keyOf);
    field(name).append(...samples.sort(order).map((hand) => new Option(textOf(hand), keyOf(hand))));
  }

  function apply() {
    const tests = fields.filter((one) => one.value.trim()).map((one) => TESTS[one.name](one.value));
    const kept = hands.filter((hand) => (hand.kept = tests.every((test) => test(hand))));
    const all = plural(hands.length, "hand");
    const lost = undated && (field("from").value || field("to").value) ? ` (${whole(undated)} undated)` : "";
    const names = field("opponent").value.trim() ? meant(field("opponent").value).length : 1;
    const count = `${whole(kept.length)} of ${all}`;
    find("[role=status]", bar).textContent = tests.length ? `${count}${lost}${names > 1 ? `, against ${whole(names)} players` : ""}` : `All ${all}`;
    Object.assign(find("#filtered"), { hidden: !tests.length, textContent: `Filtered: ${count}` });
    clear.disabled = !tests.length;
    return changed(kept);
  }

  const [game, position] = [(hand) => hand.game, (hand) => hand.position];
  const seat = (hand) => settings.positions.indexOf(hand.position);
  offer("stakes", stakesOf, stakesText, (a, b) => a.unit.localeCompare(b.unit) || a.bigBlind - b.bigBlind);
  offer("game", game, gameOf, (a, b) => gameOf(a).localeCompare(gameOf(b)));
  offer("position", position, position, (a, b) => seat(a) - seat(b));
  const regulars = [...met].sort(([, a], [, b]) => b.length - a.length).slice(0, MOST_NAMES);
  find("datalist", bar).append(...regulars.map(([name]) => new Option(name, name)));

  bar.oninput = apply;
  clear.onclick = () => {
    for (const one of fields) one.value = "";
    fields[0].focus();
    apply();
  };
  return apply(); // something may have been typed while the hands were loading
}
