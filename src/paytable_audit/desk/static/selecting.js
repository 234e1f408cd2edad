// Dragging over a source fills in the form that reads or ignores a part of it.
function fill(source, part) {
  const details = source.querySelector(".part");
  for (const input of details.querySelectorAll("[name^='part.']")) input.value = part[input.name.slice(5)] ?? "";
  details.open = true;
  details.scrollIntoView({ block: "nearest" });
}

function selectedText(sheet) {
  const selection = getSelection();
  if (selection.isCollapsed) return null;
  const dragged = selection.getRangeAt(0);
  const touched = [...sheet.querySelectorAll(".line, [data-column]")].filter((each) => dragged.intersectsNode(each));
  if (!touched.length) return null;
  const ends = [touched[0], touched.at(-1)];
  const lines = ends.map((end) => end.closest("[data-line]").dataset.line);
  const columns = ends.map((end) => end.dataset.column ?? "A");
  columns.sort((a, b) => a.length - b.length || a.localeCompare(b));
  const range = `${columns[0]}${lines[0]}:${columns[1]}${lines[1]}`;
  return { lines: lines.join("-"), sheet: ends[0].closest("[data-sheet]")?.dataset.sheet, range };
}

function watchPicture(source, svg) {
  const at = (event) => new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
  let start = null;
  function draw(event) {
    const end = at(event);
    const [xs, ys] = [[start.x, end.x], [start.y, end.y]];
    const region = [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
    const [x, y, right, bottom] = region.map((side) => Math.max(0, Math.round(side)));
    for (const [name, value] of Object.entries({ x, y, width: right - x, height: bottom - y })) {
      svg.querySelector(".chosen").setAttribute(name, value);
    }
    return [x, y, right, bottom];
  }
  svg.addEventListener("mousedown", (event) => {
    event.preventDefault();
    start = at(event);
  });
  addEventListener("mousemove", (event) => start && draw(event));
  addEventListener("mouseup", (event) => {
    if (!start) return;
    const region = draw(event);
    start = null;
    if (region[2] - region[0] > 4 && region[3] - region[1] > 4) {
      fill(source, { pages: svg.dataset.page, region: region.join(", ") });
    }
  });
}

for (const source of document.querySelectorAll(".source:has(.part):has(.sheet)")) {
  const sheet = source.querySelector(".sheet");
  let isDragging = false; // a drag may well end outside the pane
  addEventListener("mousedown", (event) => (isDragging = sheet.contains(event.target)));
  addEventListener("mouseup", () => {
    const part = isDragging && selectedText(sheet);
    if (part) fill(source, part);
  });
  sheet.querySelectorAll("svg").forEach((svg) => watchPicture(source, svg));
}
