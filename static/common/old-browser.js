// A classic script in ES5, so that it runs in browsers that cannot parse our modules.
// It tries the last feature to reach each engine of those that the pages need.
(function () {
  var isRecent =
    window.CSS &&
    CSS.supports("color", "color-mix(in srgb, red, blue)") && // Safari 16.2, Chrome 111
    CSS.supports("selector(:has(a))") && // Firefox 121
    CSS.supports("width", "1cqw") &&
    window.AbortSignal &&
    "timeout" in AbortSignal;
  var notice = document.getElementById("old-browser");
  if (notice && !isRecent) notice.removeAttribute("hidden");
})();
