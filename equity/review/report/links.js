/** Links from a play to the page's tools. There are none without a server. */
const { figureLink, playLinks } = (() => {
  const AGAINST = { read: "the read", range: "your range", hindsight: "the cards shown later" };
  const excuse = (text) => span("excuse muted", text);

  /** The link redirects, which would reload the page and lose what its other tools hold. */
  async function follow(event) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const link = event.currentTarget;
    const { address, detail } = await fetch(link.href, { headers: { Accept: "application/json" } })
      .then((response) => response.json())
      .catch(() => ({ detail: "the server does not answer" }));
    if (address) top?.location.assign(address);
    else link.replaceWith(excuse(`No link: ${detail}`));
  }

  const link = ({ number, place }, source, title, text) =>
    element("a", { href: `${settings.spots}/${number}/${place}/${source}`, title, target: "_top", onclick: follow }, text);

  /** To the spot that gives just this equity. */
  function figureLink(play, { source, error, obstacle }) {
    if (!settings.spots) return null;
    if (obstacle) return excuse(`No link: ${obstacle}`);
    const sampled = error ? ". The figure is sampled, so the calculator's will differ a little" : "";
    return link(play, source, `Open this spot against ${AGAINST[source]}${sampled}`, "Calculator");
  }

  /** To every tool. If they stand beside a `figure`, the calculator gives it, or they say why not. */
  function playLinks(play, figure) {
    if (!settings.spots) return [];
    const { obstacle } = figure ?? {};
    return [
      figure && !obstacle ? figureLink(play, figure) : link(play, "calc", "Open this spot in the calculator", "Calculator"),
      link(play, "study", "See the outs here, and what each range holds", "Study"),
      play.hasTree && link(play, "solver", play.solved ? "Open the tree in which this play was solved" : "Set up this street to be solved", "Solver"),
      obstacle && excuse(`Cards only: ${obstacle}`),
    ].filter(Boolean);
  }

  return { figureLink, playLinks };
})();
