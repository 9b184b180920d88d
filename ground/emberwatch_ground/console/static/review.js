// The review queue by keyboard. A key acts on the case that has the focus, and on no other.
import { act } from "./page.js";
import { find } from "./shell.js";

const cases = () => [...document.querySelectorAll(".case")];
const STEPS = { j: 1, arrowdown: 1, k: -1, arrowup: -1 };
const KEYS = { c: "confirm", r: "reject", m: "imagery" };
const LOOK_MS = 600;
let place = 0, movedAt = -LOOK_MS;

document.addEventListener("focusin", ({ target }) => {
  if (target.closest(".case")) place = cases().indexOf(target.closest(".case"));
});

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.closest("dialog")) return;
  const key = event.key.toLowerCase(), all = cases(), current = event.target.closest(".case");
  if (key in STEPS) all[current ? all.indexOf(current) + STEPS[key] : 0]?.focus();
  // A key that is held or bounces must not confirm the next fire unseen.
  else if (event.repeat || (key === "c" && event.timeStamp - movedAt < LOOK_MS)) return;
  else if (key in KEYS) current?.querySelector(`[data-act=${KEYS[key]}]`)?.click();
  else if (key === "u") act("undo", {});
  else if (key === "enter" && event.target === current) find("a", current).click();
  else return;
  event.preventDefault();
});

document.addEventListener("acted", ({ detail: { name, result } }) => {
  if (!result) return;
  const next = name === "undo" ? document.getElementById(result) : (cases()[place] ?? cases().at(-1));
  movedAt = performance.now();
  (next ?? find("#top")).focus();
});

cases()[0]?.focus({ preventScroll: true });
