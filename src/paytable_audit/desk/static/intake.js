// Files that are dropped, and text or pictures that are pasted, go through the page's own form.
const form = document.querySelector("#intake");

function send(files, text = "") {
  form.elements.files.files = files;
  if (text) form.elements.pasted.value = text;
  form.requestSubmit();
}

if (form) {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    send(event.dataTransfer.files);
  });
  addEventListener("paste", (event) => {
    // A spreadsheet copies its cells both as text and as a picture, and the text is exact.
    const text = event.clipboardData.getData("text/plain");
    const { files } = event.clipboardData;
    if (text && event.target.closest?.("input, textarea")) return;
    if (files.length && !/\d[^]*\n/.test(text)) send(files);
    else if (text.trim()) send(new DataTransfer().files, text);
  });
}
