/** The form for a new game. */

import { rememberName } from "./names.js";

for (const input of document.querySelectorAll("input")) {
  if (input.name === "name" || input.name === "second_name") rememberName(input, input.name);
}
