/** Links to the spot behind a play's figures. They are null without a server. */
const { calculatorLink, solverLink } = (() => {
  const AGAINST = { read: "the read", range: "your range", hindsight: "the cards shown later" };
  const excuse = (reason) => span("excuse muted", `No link: ${reason}`);

  /** The link redirects, which would reload the page and lose the report's filters. */
  async function follow(event) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const link = event.currentTarget;
    const { address, detail } = await fetch(link.href, { headers: { Accept: "application/json" } })
      .then((response) => response.json())
      .catch(() => ({ detail: "the server does not answer" }));
    if (address) top?.location.assign(address);
    else link.replaceWith(excuse(detail));
  }

  const link = ({ number, place }, source, title, text) => settings.spots &&
    element("a", { href: `${settings.spots}/${number}/${place}/${source}`, title, target: "_top", onclick: follow }, text);

  function calculatorLink(play, { source, error, obstacle }) {
    if (obstacle) return settings.spots && excuse(obstacle);
    const sampled = error ? ". The figure is sampled, so the calculator's will differ a little" : "";
    return link(play, source, `Open this spot against ${AGAINST[source]}${sampled}`, "Calculator");
  }

  const solverLink = (play) => play.solved && link(play, "solver", "Open the tree in which this play was solved", "Solver");

  return { calculatorLink, solverLink };
})();
