/**
 * The user's view of the report, kept across a reload and Back. Each part of the report calls
 * `keep(stage, name, read, write)`, and `restoreView()` writes back what was last read.
 */
const { keep, saveView, restoreView } = (() => {
  const KEY = `equity report ${settings.identity}`;
  const STAGES = ["choice", "controls", "tables", "place"]; // each may undo those that follow it
  const parts = [];
  let isRestored = false;
  const keep = (stage, name, read, write) => parts.push({ stage, name, read, write });

  // A browser may refuse storage. The page's own entry in the history then serves.
  function load() {
    try {
      return history.state?.[KEY] ?? JSON.parse(sessionStorage[KEY]);
    } catch {
      return {};
    }
  }

  function saveView() {
    if (!isRestored || !innerHeight) return; // a hidden frame has lost its place
    const view = Object.fromEntries(parts.map(({ name, read }) => [name, read()]));
    try {
      sessionStorage[KEY] = JSON.stringify(view);
    } catch {
      history.replaceState({ [KEY]: view }, "");
    }
  }

  async function restoreView() {
    const view = load();
    for (const { name, write } of STAGES.flatMap((stage) => parts.filter((part) => part.stage === stage))) {
      if (view[name] != null) await write(view[name]);
    }
    isRestored = true;
    let timer;
    for (const type of ["input", "click", "close", "scroll"]) {
      addEventListener(type, () => {
        clearTimeout(timer);
        timer = setTimeout(saveView, type === "scroll" ? 100 : 0);
      }, true);
    }
    addEventListener("pagehide", saveView);
  }

  /** Set a control as the user would, if it still offers that value. One control may bring another. */
  function enter([name, value]) {
    const controls = findAll(`main [name=${name}]`);
    const control = controls.find((one) => one.type !== "radio" || one.value === value);
    if (control?.type === "radio") return control.click();
    if (!control || control.value === value) return;
    if (control.matches("select") && !findAll("option", control).some((option) => option.value === value)) return;
    control.value = value;
    for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
  }

  const entries = () => findAll("main [name]").filter((one) => one.type !== "radio" || one.checked).map(({ name, value }) => [name, value]);
  keep("controls", "controls", entries, (saved) => saved.forEach(enter));
  keep("place", "scroll", () => scrollY, (y) => scrollTo(0, y));
  history.scrollRestoration = "manual"; // the browser would try before the tables are drawn

  return { keep, saveView, restoreView };
})();
