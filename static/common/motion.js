/** Movement that respects the wish for less of it. */

const reduced = matchMedia("(prefers-reduced-motion: reduce)");

export function prefersReducedMotion() {
  return reduced.matches;
}

/**
 * @param {number} milliseconds
 * @returns {Promise<void>}
 */
export function sleep(milliseconds) {
  if (milliseconds <= 0) return Promise.resolve();
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/**
 * Animate towards the style that the element already has. With reduced motion nothing moves but
 * the time still passes, so that a sequence of changes can be followed.
 * @param {Element} element
 * @param {Keyframe[]} keyframes
 * @param {number} duration in milliseconds
 * @param {string} [easing]
 */
export function glide(element, keyframes, duration, easing = "cubic-bezier(.3, 0, .2, 1)") {
  if (duration > 0 && !reduced.matches) element.animate(keyframes, { duration, easing });
  return sleep(duration);
}
