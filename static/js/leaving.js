// Logging out warns of answers that are waiting, and leaves nothing of the user's on the device.

import { count, csrfToken, forget, inStorage, isAnswer, waiting } from "./outbox.js";
import { dropPacks } from "./packs.js";

// Holds the login's token until the server has ended it, which takes a signal.
const KEY = "upcard.leaving";
const FORM = "form[action='/logout/']";

document.addEventListener("submit", (event) => {
  if (!event.target.matches(FORM)) return;
  const answers = waiting().filter(isAnswer).length;
  if (answers && !confirm(`Logging out loses ${count(answers)} not yet sent from this device. Log out anyway?`)) {
    event.preventDefault();
    return;
  }
  forget(waiting());
  dropPacks();
  inStorage((storage) => {
    for (const key of Object.keys(storage).filter((each) => each.startsWith("upcard."))) storage.removeItem(key);
    storage.setItem(KEY, csrfToken());
  });
  // The page that held the form may have been kept under an earlier token.
  event.target.elements.csrfmiddlewaretoken.value = csrfToken();
});

const isUnfinished = inStorage((storage) => storage.getItem(KEY)) === csrfToken();
inStorage((storage) => storage.removeItem(KEY));
// At its own address, the server has had the request and is asking a question about it.
if (isUnfinished && location.pathname !== "/logout/") document.querySelector(FORM)?.requestSubmit();
