/** Whether the site may take this tab to another page by itself, and what leaving a game costs. */

/** @type {(() => boolean)[]} */
const reasons = [];
/** @type {Set<HTMLInputElement | HTMLTextAreaElement>} */
const typedIn = new Set();

/** @param {() => boolean} isAtWork such as a bot that plays in this page */
export function stayWhile(isAtWork) {
  reasons.push(isAtWork);
}

/** Work is under way, a form holds typed text, or a script would warn of leaving. */
export function mustStay() {
  const isTyped = [...typedIn].some(
    (field) => field.isConnected && field.value && field.value !== field.defaultValue,
  );
  return (
    isTyped ||
    reasons.some((isAtWork) => isAtWork()) ||
    !dispatchEvent(new Event("beforeunload", { cancelable: true }))
  );
}

/**
 * Adds what giving up costs in the room's activity, if the page's game is part of one.
 * @param {string} text
 */
export function withClassWarning(text) {
  return `${text} ${document.getElementById("class-bar")?.dataset.warning ?? ""}`.trim();
}

document.addEventListener("input", ({ target }) => {
  const isText = target instanceof HTMLInputElement && ["text", "file"].includes(target.type);
  if ((isText || target instanceof HTMLTextAreaElement) && target.form) typedIn.add(target);
});
document.addEventListener("submit", ({ target }) => {
  for (const field of typedIn) if (field.form === target) typedIn.delete(field);
});
