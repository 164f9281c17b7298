/** Seeded chance, as docs/formats.md specifies it and games/core/chance.py draws it. */

import { hmacSha256, sha256 } from "../common/sha256.js";

/** @param {string} hex */
const bytesOf = (hex) => (hex.match(/../g) ?? []).map((pair) => parseInt(pair, 16));

/** @param {number[]} bytes */
const hexOf = (bytes) => bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");

/** @param {string} seed in hex */
export function commitmentOf(seed) {
  return hexOf(sha256(bytesOf(seed)));
}

/**
 * @template Outcome
 * @param {string} seed in hex
 * @param {string} key names the draw
 * @param {Outcome[]} outcomes equally likely ones
 */
export function pick(seed, key, outcomes) {
  const digest = hmacSha256(bytesOf(seed), [...new TextEncoder().encode(key)]);
  return outcomes[Number((BigInt(`0x${hexOf(digest)}`) * BigInt(outcomes.length)) >> 256n)];
}
