/** Names the terms of the worked step as the panel does. */

import { termText } from "../../play/boards/checkers/wording.js";

for (const term of document.querySelectorAll("[data-term]")) {
  term.textContent = termText(term.getAttribute("data-term") ?? "");
}
