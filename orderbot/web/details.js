// What is typed in the cart's form is saved when the customer turns to the chat, so that a "yes" there cannot pass it by.
let isEdited = false;

function save() {
  isEdited = false;
  document.querySelector(".st-key-save-details button")?.click();
}

addEventListener("input", ({ target }) => (isEdited ||= Boolean(target.closest(".st-key-cart"))), true);
addEventListener("keydown", ({ key, target }) => (isEdited &&= !(key === "Enter" && target.matches("input"))), true);
addEventListener("focusin", ({ target }) => isEdited && target.closest("[data-testid=stChatInput]") && save());
// A tap on Yes would race with the saving, so it only saves. The new read-back brings its own Yes.
addEventListener(
  "click",
  (event) => {
    if (event.target.closest(".st-key-cart [kind$=FormSubmit]")) {
      isEdited = false;
    } else if (isEdited && event.target.closest(".st-key-talk button")) {
      event.stopImmediatePropagation();
      save();
    }
  },
  true,
);
