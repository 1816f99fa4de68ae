/** The leaks as the library has ranked them. `pick(name)` lists the mistakes of one, or of all for "". @param {HTMLElement} section */
function listLeaks(section, lead, pick) {
  const count = (title, field) => ({ title, style: "number", key: (leak) => leak[field], cell: (leak) => whole(leak[field]) });
  const share = (leak) => leak.mistakes / leak.decisions;

  const loss = ({ priced, mistakes, loss_bb }) =>
    (priced ? [cost(loss_bb), priced < mistakes && span("muted", ` in ${whole(priced)} of ${whole(mistakes)}`)] : NONE);

  const result = ({ result_bb: mean, result_error_bb: error }) =>
    (mean == null ? NONE : `${withSign(toTenth(mean), tenths)} ± ${tenths(error)} bb`);

  pagedTable(section, [
    { title: "Rank", style: "muted", key: (leak) => leak.rank, cell: (leak) => leak.rank ?? NONE },
    // The row takes the click; the button gives the keyboard a way to it.
    { title: "Leak", style: "text name", key: (leak) => leak.name, cell: (leak) => element("button", { type: "button", title: leak.advice }, sentenceCase(leak.name)) },
    count("Times", "mistakes"),
    count("Chances", "decisions"),
    { title: "How often", style: "number wide", key: share, cell: (leak) => percent(share(leak)) },
    { title: "Loss", style: "number", key: (leak) => (leak.priced ? leak.loss_bb : null), cell: loss },
    { title: "Result", style: "number", key: (leak) => leak.result_bb, cell: result },
  ], { sortBy: "Rank", pick: (leak) => pick(leak.name) })(settings.leaks);

  for (const button of findAll("button", lead)) button.onclick = () => pick(button.value);
}
