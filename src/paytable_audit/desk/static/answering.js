// A likely answer fills in its field. The reviewer still sends the form.
for (const button of document.querySelectorAll(".likely")) {
  button.addEventListener("click", () => {
    const field = document.getElementById(button.getAttribute("aria-controls"));
    field.value = button.value;
    field.focus();
  });
}
