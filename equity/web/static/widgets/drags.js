// Drags by mouse or finger. A finger scrolls unless it rests first, and its tap arrives as a mouse's click.

const REST_MS = 500;
const REST_PIXELS = 10;

export const strayed = ({ clientX, clientY }, from) => [Math.abs(clientX - from.clientX), Math.abs(clientY - from.clientY)];
export const isAtRest = (finger, from) => Math.hypot(...strayed(finger, from)) <= REST_PIXELS;

/** `begin(press)` returns what hears of each move, or nothing to let the press go by. @param {HTMLElement} node */
export function onDrag(node, begin) {
  /** @type {((finger: Touch) => void) | null} */ let moved = null;
  /** @type {?{ clientX: number, clientY: number, timer: number }} */ let resting = null;

  node.addEventListener("mousedown", (press) => {
    const follow = press.button === 0 && begin(press);
    if (!follow) return;
    const held = new AbortController();
    const options = { signal: held.signal };
    addEventListener("mousemove", (move) => (move.buttons & 1 ? follow(move) : held.abort()), options);
    addEventListener("mouseup", () => held.abort(), options);
  });

  function lift(/** @type {Event} */ event) {
    clearTimeout(resting?.timer);
    if (moved && event.cancelable) event.preventDefault(); // or it would be a tap too
    moved = resting = null;
  }

  node.addEventListener("touchstart", (event) => {
    lift(event);
    if (event.touches.length > 1) return;
    const { target, clientX, clientY } = event.touches[0];
    resting = { clientX, clientY, timer: setTimeout(() => (moved = begin({ target, clientX, clientY })), REST_MS) };
  }, { passive: false });
  node.addEventListener("touchmove", (event) => {
    const [finger] = event.touches;
    if (moved && event.cancelable) {
      event.preventDefault();
      moved(finger);
    } else if (resting && !isAtRest(finger, resting)) {
      lift(event);
    }
  }, { passive: false });
  for (const end of ["touchend", "touchcancel"]) node.addEventListener(end, lift);
  node.addEventListener("contextmenu", (event) => resting && event.preventDefault());
}
