/** The totals by currency, and each tournament that has a summary. @param {HTMLElement} section */
function listTournaments(section, tournaments) {
  const amounts = settings.tournamentColumns.map((column, at) => ({
    title: column.title,
    style: "number",
    key: (one) => one.amounts[at] && Number(one.amounts[at]),
    cell: (one) => (column.signed ? signed : money)(one.amounts[at]),
  }));
  const total = (one) => element("p", { className: "facts" },
    element("span", {}, element("b", {}, one.unit)),
    element("span", {}, plural(one.tournaments, "tournament")),
    amounts.filter((column) => column.key(one) != null).map((column) => element("span", {}, `${column.title} `, element("b", {}, column.cell(one)))));
  section.append(block("sums", ...settings.tournamentTotals.map(total)));

  const columns = [
    timeColumn("muted"),
    { title: "Tournament", style: "text", key: (one) => one.name, cell: (one) => isolated(one.name ?? NONE) },
    { title: "Id", style: "wide muted", key: (one) => idKey(one.id), cell: (one) => `${one.site} ${one.id}` },
    { title: "Finish", key: (one) => one.place, cell: (one) => one.finish ?? NONE },
    { title: "In", style: "muted", key: (one) => one.unit, cell: (one) => one.unit },
    ...amounts,
  ];
  pagedTable(section, columns, { sortBy: "Time", remark: (one) => one.note })(tournaments);
}
