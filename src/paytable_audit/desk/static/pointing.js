// A figure tells its bet or its reason, and a bet finds its figures: by pointer, or by the arrow keys.
const says = document.querySelector("#says");
const STEPS = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1, Home: -Infinity, End: Infinity };

function reveal(element) {
  // Only its own pane scrolls, so that the page does not move under the pointer.
  const pane = element.closest("[data-roving]");
  const [inner, outer] = [element.getBoundingClientRect(), pane.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom > outer.bottom) pane.scrollTop += inner.top - outer.top - outer.height / 2;
  if (inner.left < outer.left || inner.right > outer.right) pane.scrollLeft += inner.left - outer.left - outer.width / 2;
}

function point(event) {
  const target = event.target.closest?.("[data-says]");
  if (!target) return;
  says.textContent = target.dataset.says;
  document.querySelectorAll(".pointed").forEach((each) => each.classList.remove("pointed"));
  const same = target.dataset.bet ? [...document.querySelectorAll(`[data-bet="${target.dataset.bet}"]`)] : [target];
  same.forEach((each) => each.classList.add("pointed"));
  const other = same.find((each) => each.matches(".bet") !== target.matches(".bet"));
  if (other) reveal(other);
  if (other && event.type === "click" && target.matches(".bet")) other.scrollIntoView({ block: "nearest" });
}

for (const type of ["mouseover", "focusin", "click"]) addEventListener(type, point);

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
