// A figure tells its bet or its reason, and a bet or a question finds its figures: by pointer, or by the arrow keys.
const says = document.querySelector("#says");
const STEPS = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1, Home: -Infinity, End: Infinity };

const linked = (element) => [...document.querySelectorAll(`[data-link="${element.dataset.link}"]`)];

function reveal(element, share = 0.5) {
  // Only its own pane scrolls, so that the page does not move under the pointer.
  const pane = element.closest("[data-roving]");
  if (!pane) return;
  const [inner, outer] = [element.getBoundingClientRect(), pane.getBoundingClientRect()];
  const lowest = outer.top + 2 * share * outer.height;
  if (inner.top < outer.top || inner.bottom > lowest) pane.scrollTop += inner.top - outer.top - share * outer.height;
  if (inner.left < outer.left || inner.right > outer.right) pane.scrollLeft += inner.left - outer.left - outer.width / 2;
}

function point(event) {
  const target = event.target.closest?.("[data-says]");
  if (!target) return;
  says.textContent = target.dataset.says;
  document.querySelectorAll(".pointed").forEach((each) => each.classList.remove("pointed"));
  const same = target.dataset.link ? linked(target) : [target];
  same.forEach((each) => each.classList.add("pointed"));
  const other = same.find((each) => each.matches(".figure") !== target.matches(".figure"));
  if (other) reveal(other);
  if (other?.matches(".figure") && event.type === "click") other.scrollIntoView({ block: "nearest" });
}

for (const type of ["mouseover", "focusin", "click"]) addEventListener(type, point);

for (const button of document.querySelectorAll(".find")) button.hidden = linked(button).length < 2;

// A source opens at what is asked about, or else at its payouts.
for (const sheet of document.querySelectorAll(".sheet")) {
  const first = ["[data-link='q1']", ".unread", ".used[data-link]"].map((each) => sheet.querySelector(each)).find(Boolean);
  if (first) reveal(first, 0.25);
}

for (const pane of document.querySelectorAll("[data-roving]")) {
  pane.addEventListener("keydown", (event) => {
    const items = [...pane.querySelectorAll(pane.dataset.roving)];
    if (event.key === "Enter") event.target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    if (!(event.key in STEPS) || !items.length) return;
    event.preventDefault();
    const next = items[Math.max(0, Math.min(items.length - 1, items.indexOf(event.target) + STEPS[event.key]))];
    next.setAttribute("tabindex", "-1");
    next.focus();
  });
}
