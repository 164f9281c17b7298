/** Our words for the editor's own labels, by Ace's keys. Ace fills in $0 and $1. */

import { gettext } from "../common/i18n.js";

export function editorMessages() {
  const fold = gettext("Fold or unfold lines $0 to $1");
  return {
    "editor.scroller.aria-roledescription": gettext("code editor"),
    "editor.scroller.aria-label": gettext("The code. Enter goes in, and Escape comes out."),
    "editor.gutter.aria-roledescription": gettext("margin"),
    "editor.gutter.aria-label": gettext("Line numbers. Enter goes in, and Escape comes out."),
    "text-input.aria-roledescription": gettext("code editor"),
    "text-input.aria-label": gettext("Line $0"),
    "gutter.code-folding.range.aria-label": fold,
    "gutter.code-folding.closed.aria-label": fold,
    "gutter.code-folding.open.aria-label": gettext("Fold or unfold line $0"),
    "gutter.code-folding.closed.title": gettext("Unfold"),
    "gutter.code-folding.open.title": gettext("Fold"),
    "gutter.annotation.aria-label.error": gettext("Error in line $0"),
    "search-box.find.placeholder": gettext("Find"),
    "search-box.find-all.text": gettext("All"),
    "search-box.replace.placeholder": gettext("Replace with"),
    "search-box.replace-next.text": gettext("Replace"),
    "search-box.replace-all.text": gettext("All"),
    "search-box.toggle-replace.title": gettext("Replace"),
    "search-box.toggle-regexp.title": gettext("Regular expression"),
    "search-box.toggle-case.title": gettext("Match capitals"),
    "search-box.toggle-whole-word.title": gettext("Whole words only"),
    "search-box.toggle-in-selection.title": gettext("In the selection only"),
    "search-box.search-counter": "$0/$1",
  };
}
