// One gesture does one thing. The first tap of a double tap redraws the page, so the second would land on whatever
// has slid under the finger, such as the next order's Accept. It counts only if it is on the same control, as with +.
const DOUBLE_TAP_MS = 800;
const DOUBLE_TAP_PIXELS = 30;
const CONTROL = "button, a, label, input, textarea, summary, [role=option], [role=tab]";
// Nobody means these twice: a second tap would submit again, or take back the first.
const SINGLE = "[kind^=primary], [kind$=FormSubmit], form button, button[aria-haspopup], label:has([type=checkbox])";

let last = null; // the latest tap that counted
let current = null;

// Not the element itself, which a redraw may replace, or reuse for another order.
function nameOf(control) {
  const key = control?.closest("[class*=st-key-]")?.className.match(/st-key-\S+/);
  return `${key} ${control?.tagName} ${control?.textContent}`;
}

function begin({ target, timeStamp, clientX: x, clientY: y }) {
  const control = target.closest(CONTROL);
  const name = nameOf(control);
  const isSecond = last && timeStamp - last.at < DOUBLE_TAP_MS && Math.hypot(x - last.x, y - last.y) < DOUBLE_TAP_PIXELS;
  current = { name, x, y, isStray: isSecond && (name !== last.name || control?.matches(SINGLE)) };
}

function sift(event) {
  if (event.type === "pointerdown") begin(event);
  // A click with no detail comes from a key or a screen reader, and not from the tap.
  if (current?.isStray && (event.type !== "click" || event.detail)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else if (current && event.type === "pointerup") {
    last = { ...current, at: event.timeStamp };
  }
}

for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click", "dblclick"]) {
  addEventListener(type, sift, true);
}
for (const type of ["keydown", "beforeinput"]) {
  addEventListener(type, () => (last = current = null), true);
}
