// A slider jumps to a finger as it lands. That counts if it taps or slides along, and not if it swipes past.

import { targetOf } from "../core/dom.js";
import { isAtRest, strayed } from "./drags.js";

/** @type {?{ slider: HTMLInputElement, value: string, clientX: number, clientY: number }} */ let touched = null;

function settleSlider(counts) {
  if (!touched) return;
  const { slider, value } = touched;
  touched = null;
  if (!counts) slider.value = value;
  else if (slider.value !== value) slider.dispatchEvent(new Event("input"));
}

addEventListener("pointerdown", (finger) => {
  const [slider, { clientX, clientY }] = [targetOf(finger), finger];
  touched = finger.pointerType === "touch" && slider.type === "range" ? { slider, value: slider.value, clientX, clientY } : null;
});
addEventListener("input", (event) => event.target === touched?.slider && event.stopPropagation(), true);
addEventListener("pointermove", (finger) => {
  if (!touched || isAtRest(finger, touched)) return;
  const [across, down] = strayed(finger, touched);
  if (across > 2 * down) settleSlider(true);
});
addEventListener("pointerup", (finger) => touched && settleSlider(isAtRest(finger, touched)), true);
addEventListener("pointercancel", () => settleSlider(false));
