/** One play in the dialog: its verdict, the figures that judged it, and below those any others. */
const verdictOf = (() => {
  const line = (className, ...parts) =>
    element("p", { className }, parts.filter(Boolean).map((part) => span("", part)));

  const priceText = (pot, call) => `${money(pot)}, which needs ${percent(needed(pot, call))}`;
  const errorText = ({ error }) => error > 0 && `Standard error ${(100 * error).toFixed(2)}%`;
  const laterCalls = ({ pot }, play, { call }) => pot !== play.pot && `Calls behind make the pot ${priceText(pot, call)}`;

  function deed({ action, size, pot }, { call, shovedInto }) {
    const you = (text) => element("b", {}, `You ${text}`);
    if (shovedInto) return [you("shove"), ` ${money(size)} into ${money(shovedInto)}`];
    if (!call) return [you(action), size && (action === "bet" ? ` ${money(size)} into ${money(pot)}` : ` to ${money(size)}`)];
    return [you(action), action === "raise" && ` to ${money(size)}`, `, with ${money(call)} to call into ${priceText(pot, call)}`];
  }

  function equityLine(figure, play, more) {
    const { source, ev } = figure;
    return line("figure-line",
      [span(`tag ${source}`, source), ` ${equityText(figure)}`],
      errorText(figure),
      laterCalls(figure, play, more),
      source === "read" && more.neededInPrizes != null && `In prizes a call needs ${percent(more.neededInPrizes)}`,
      // With betting to come, this EV says little, and would only cloud a verdict.
      (more.closes || !play.verdict) && span("call-ev", `Call's EV ${gainIn(ev, play.hand)}`),
      figureLink(play, figure));
  }

  const shoveLine = ({ folds, foldsNeeded, whenCalled, ev }, { gain, hand }) => line("",
    `Fold chance ${percent(folds)}`,
    foldsNeeded != null && `Folds needed in chips ${percent(foldsNeeded)}`,
    `Equity when called ${percent(whenCalled)}`,
    (gain?.[0] !== "fold" || gain[2] != null) && `In chips, shoving over folding ${gainIn(ev, hand)}`);

  return (play, more) => {
    const { verdict, basis, odds, solved } = play;
    const others = [
      more.shove && !play.gain && shoveLine(more.shove, play),
      solved && basis !== "solver" && line("grounds", optionsTable(play, true)),
      ...more.equities.filter(({ source }) => !(odds && source === "read")).map((figure) => equityLine(figure, play, more)),
    ].filter(Boolean);
    return block("verdict",
      line("deed", deed(play, more), verdict && tag(verdict), play.better && ["Better: ", betterOf(play)], play.loss && ["Loss ", ...lossOf(play)]),
      play.reason && element("p", { className: "reason" }, play.reason),
      basis && line("grounds", ...groundsOf(play, true), ...(odds ? [
        errorText(odds),
        more.leans && labelled("Tight to loose", more.leans.map(percent).join(" to ")),
        laterCalls(odds, play, more),
        figureLink(play, odds),
      ] : [])),
      play.gain && shoveLine(more.shove, play),
      others.length > 0 && block(verdict ? "aside apart" : "aside", verdict && line("", "Beside the verdict:"), ...others),
      settings.spots && line("links", span("muted", "Try it:"), ...playLinks(play, more.equities[0])));
  };
})();
