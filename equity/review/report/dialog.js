/**
 * Returns a function that opens one of `rows()` in the dialog, where Previous and Next lead to the
 * others. A row is a hand, or a play of one. The view knows the list by its `name`.
 */
const openerOf = (() => {
  const [dialog, body] = [find("dialog"), find("#hand")];
  const [previous, next, close] = findAll("button", dialog);
  const lists = new Map();
  let shown = { name: "", at: 0 };

  async function open(name, at) {
    const rows = lists.get(name)?.() ?? [];
    if (!rows[at]) return;
    const { hand = rows[at], place } = rows[at];
    body.replaceChildren(handView(hand, await detailsOf(hand)));
    shown = { name, at };
    find("#hand-title").textContent = `Hand ${hand.id}`;
    find("#hand-cards").replaceChildren(cards(hand.cards), span("muted", hand.position));
    const focused = document.activeElement;
    [previous.disabled, next.disabled] = [!rows[at - 1], !rows[at + 1]];
    previous.hidden = next.hidden = rows.length < 2;
    if (!dialog.open) dialog.showModal();
    else if (focused?.matches(":disabled")) close.focus();
    body.scrollTop = 0;
    const verdict = findAll(".verdict", body)[place];
    verdict?.classList.add("chosen");
    goTo(verdict, "nearest");
    saveView();
  }

  keep("place", "hand", () => (dialog.open ? { ...shown, top: body.scrollTop } : null), async ({ name, at, top }) => {
    await open(name, at);
    body.scrollTop = top;
  });

  previous.onclick = () => open(shown.name, shown.at - 1);
  next.onclick = () => open(shown.name, shown.at + 1);
  close.onclick = () => dialog.close();
  dialog.onmousedown = ({ clientX: x, clientY: y, target }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    if (target === dialog && (x < left || x > right || y < top || y > bottom)) dialog.close();
  };

  return (name, rows) => {
    lists.set(name, rows);
    return (at) => open(name, at);
  };
})();
