"""Whether a class can read the wall: one check for every scene, also those of other apps."""

PROJECTOR = {"width": 1280, "height": 720}
LEAST_PIXELS = 24

# Boards and `data-picture` are pictures, and `data-for-host` marks the host's own controls.
_FAULTS = """([least, names]) => {
  const wall = document.getElementById("wall");
  const exempt = ".cls-board, [data-picture], [data-for-host], .visually-hidden";
  const [faults, texts] = [[], []];
  const walker = document.createTreeWalker(wall, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const [node, range] = [walker.currentNode, document.createRange()];
    const [element, text] = [node.parentElement, node.textContent.trim()];
    range.selectNodeContents(node);
    const box = range.getBoundingClientRect();
    if (!text || !box.width || element.closest(exempt)) continue;
    if (getComputedStyle(element).visibility === "hidden") continue;
    const scale = element.getScreenCTM?.().a ?? 1;
    const size = parseFloat(getComputedStyle(element).fontSize) * scale;
    if (size < least - 0.01) faults.push(`${text}: ${size.toFixed(1)} px`);
    // A line's box is taller than its letters.
    const inner = (rect) => ({
      left: rect.left + 1, right: rect.right - 1,
      top: rect.top + size / 4, bottom: rect.bottom - size / 4,
    });
    const own = inner(box);
    const frames = [new DOMRect(0, 0, innerWidth, innerHeight)];
    for (let each = element; each !== wall; each = each.parentElement) {
      const clips = getComputedStyle(each).overflow !== "visible";
      if (clips || each.matches(".cls-stage, .cls-lane, .cls-tile")) {
        frames.push(each.getBoundingClientRect());
      }
    }
    const leaves = (frame) => own.left < frame.left || own.right > frame.right
      || own.top < frame.top || own.bottom > frame.bottom;
    if (frames.some(leaves)) faults.push(`${text}: cut off`);
    texts.push({ text, element, lines: [...range.getClientRects()].map(inner) });
  }
  const meet = (a, b) =>
    a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  texts.forEach((one, at) => {
    for (const other of texts.slice(at + 1)) {
      if (one.lines.some((a) => other.lines.some((b) => meet(a, b)))) {
        faults.push(`${one.text}: collides with ${other.text}`);
      }
    }
  });
  const tags = texts.filter(({ element }) => element.matches(".cls-name bdi"));
  const whole = ({ text, element }) => element.title || text;
  for (const name of names) {
    if (!tags.some((tag) => whole(tag) === name)) faults.push(`${name}: missing`);
  }
  for (const tag of tags) {
    if (tags.some((other) => other.text === tag.text && whole(other) !== whole(tag))) {
      faults.push(`${whole(tag)}: reads like another name`);
    }
  }
  return faults;
}"""


def faults_of(page, names=()):
    """What is too small, cut off or colliding, and which names are missing or read alike."""
    settled = "() => new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"
    page.evaluate(settled)
    return page.evaluate(_FAULTS, [LEAST_PIXELS, list(names)])


def assert_legible(page, names=()):
    """Of the host's page or the wall, at the size of a small projector, with its menu closed."""
    assert page.viewport_size == PROJECTOR
    assert faults_of(page, names) == []
