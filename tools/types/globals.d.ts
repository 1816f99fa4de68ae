// What the pages' scripts know without importing it.

/** The part of the chart library that the pages call. */
declare const Plotly: {
  react(node: HTMLElement, data: object[], layout: object, config: object): Promise<Plot>;
  Plots: { resize(node: HTMLElement): void };
};

/** An element that Plotly has drawn in. */
interface Plot extends HTMLElement {
  on(event: "plotly_click", hear: (click: { points: { x: number }[] }) => void): void;
  removeAllListeners(event: "plotly_click"): void;
}

// biome-ignore lint/suspicious/noExplicitAny: Python writes these, and the browser tests check their keys
type Json = Record<string, any>;

/** Where a whole state came from at once, if it did. */
type Arrival = "address" | "button" | null;

type Tags = HTMLElementTagNameMap;

/** The element that a selector finds, as far as its last part tells. */
type Found<Selector> =
  Selector extends `${string} ${infer Rest}` ? Found<Rest>
  : Selector extends keyof Tags ? Tags[Selector]
  : Selector extends `${infer Tag extends keyof Tags}${"#" | ":"}${string}` ? Tags[Tag]
  : Selector extends `${string}${"[name" | "[value" | "[type" | ":checked"}${string}` ? HTMLInputElement
  : HTMLElement;

/** What may be set on a new element. The browser turns numbers and booleans into text. */
type Properties<Node> = {
  [Key in keyof Node]?: Key extends "style" ? string : string extends Node[Key] ? Node[Key] | number | boolean : Node[Key];
};
