/** A link to the spot behind one figure of a decision, or why there is none. Null without a server. */
const calculatorLink = (() => {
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

  return ({ number, place }, { source, error, obstacle }) => {
    if (settings.spots === null) return null;
    if (obstacle) return excuse(obstacle);
    const sampled = error ? ". The figure is sampled, so the calculator's will differ a little" : "";
    const title = `Open this spot against ${AGAINST[source]}${sampled}`;
    const href = `${settings.spots}/${number}/${place}/${source}`;
    return element("a", { href, title, target: "_top", onclick: follow }, "Calculator");
  };
})();
