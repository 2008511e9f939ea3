// What is typed in the cart's form is saved when the customer turns to the chat, so that a "yes" there cannot pass it by.
let isEdited = false;

addEventListener("input", ({ target }) => (isEdited ||= Boolean(target.closest(".st-key-cart"))), true);
addEventListener("focusin", ({ target }) => {
  if (isEdited && target.closest("[data-testid=stChatInput]")) {
    isEdited = false;
    document.querySelector(".st-key-save-details button")?.click();
  }
});
