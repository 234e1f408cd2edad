// Everything here is an extra: the page is whole without it.
(() => {
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];

  const compare = (a, b) => (typeof a === "number" ? a - b : a.localeCompare(b, "en", { numeric: true }));
  const sortKey = (cell) => {
    const given = cell.dataset.sort;
    return given === undefined ? cell.textContent : given === "" ? null : Number(given);
  };
  const sortBy = (header, order) => {
    const table = header.closest("table");
    const direction = order === "descending" ? -1 : 1;
    all("thead th", table).forEach((other) => other.removeAttribute("aria-sort"));
    header.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
    const rows = [...table.tBodies[0].rows].map((row) => [sortKey(row.cells[header.cellIndex]), row]);
    rows.sort(([a], [b]) => (a === null || b === null ? (a === null) - (b === null) : direction * compare(a, b)));
    table.tBodies[0].replaceChildren(...rows.map(([, row]) => row));
  };

  const form = document.querySelector(".filter");
  const filter = () => {
    const text = form.elements.text.value.trim();
    const verdict = form.elements.verdict.value;
    const rows = all("#league tbody tr");
    for (const row of rows) {
      const words = `${row.cells[0].textContent} ${row.cells[2].textContent}`.toLowerCase();
      row.hidden = !words.includes(text.toLowerCase()) || !row.dataset.verdicts.includes(verdict);
    }
    const terms = [verdict && `the verdict ${verdict}`, text && `the text “${text}”`].filter(Boolean).join(" and ");
    const shown = rows.filter((row) => !row.hidden).length;
    document.querySelector(".filtered").textContent = terms && `Filtered by ${terms}: ${shown} of ${rows.length} rows.`;
  };

  // The index keeps its state in its address, so that Back, a reload and a shared link all show the same rows.
  const remember = () => {
    const state = new URLSearchParams([...new FormData(form)].filter(([, value]) => value));
    for (const header of all(".sortable th[aria-sort]")) {
      state.set(header.closest("table").id, `${header.cellIndex}-${header.getAttribute("aria-sort")}`);
    }
    history.replaceState(null, "", `#${state}`);
  };
  const recall = () => {
    const state = new URLSearchParams(location.hash.slice(1));
    form.elements.text.value = state.get("text") ?? "";
    form.elements.verdict.value = state.get("verdict") ?? "";
    for (const table of all(".sortable")) {
      const [column, order] = (state.get(table.id) ?? "").split("-");
      const header = order && table.tHead.rows[0].cells[Number(column)];
      if (header) sortBy(header, order);
    }
    filter();
  };

  if (form) {
    for (const header of all(".sortable thead th")) {
      const button = document.createElement("button");
      button.append(...header.childNodes);
      header.append(button);
      button.addEventListener("click", () => {
        const turned = { ascending: "descending", descending: "ascending" }[header.getAttribute("aria-sort")];
        sortBy(header, turned ?? header.dataset.first);
        remember();
      });
    }
    form.hidden = false;
    form.addEventListener("submit", (event) => event.preventDefault());
    form.addEventListener("input", () => {
      filter();
      remember();
    });
    addEventListener("pageshow", recall);
    addEventListener("hashchange", recall);
  }

  // Not every browser unfolds the part that a link leads into.
  for (const link of all(".map a")) {
    link.addEventListener("click", () => document.querySelector(link.hash).closest("details")?.setAttribute("open", ""));
  }

  addEventListener("beforeprint", () => all("details:not(.minor)").forEach((details) => (details.open = true)));
})();
