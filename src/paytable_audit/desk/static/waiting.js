// Slow readings report here. The desk holds each request for a moment, so these loops do not spin.
async function ask(address) {
  return (await fetch(address)).json();
}

async function followReading(status) {
  try {
    for (let state = {}; !state.done; status.textContent = state.progress) state = await ask(status.dataset.progress);
    location.reload();
  } catch {
    status.textContent = "The desk does not answer. If it was closed, start it again.";
  }
}

async function fillVerdicts(rows) {
  for (let row; (row = rows.shift()); ) {
    const standing = await ask(row.dataset.standing);
    if (standing.verdict === "reading") rows.push(row); // a slow site does not hold up the others
    row.querySelector("a").textContent = standing.name;
    row.querySelector(".detail").textContent = standing.detail;
    Object.assign(row.querySelector(".verdict"), { className: `verdict ${standing.verdict}`, textContent: standing.words });
  }
}

document.querySelectorAll("[data-progress]").forEach(followReading);
fillVerdicts([...document.querySelectorAll("[data-standing]")]);
