/** SHA-256 (FIPS 180-4) and HMAC (RFC 2104). A page on plain HTTP has no `crypto.subtle`. */

const BLOCK = 64;

/** @type {number[]} */
const PRIMES = [];
for (let number = 2; PRIMES.length < 64; number += 1) {
  if (PRIMES.every((prime) => number % prime)) PRIMES.push(number);
}

/** @param {number} root */
const fractionBits = (root) => ((root % 1) * 2 ** 32) | 0;
const START = PRIMES.slice(0, 8).map(Math.sqrt).map(fractionBits);
const ROUNDS = PRIMES.map(Math.cbrt).map(fractionBits);

/**
 * @param {number} word
 * @param {number} by
 */
const rotate = (word, by) => (word >>> by) | (word << (32 - by));

/**
 * @param {number[]} state
 * @param {DataView} block
 */
function compress(state, block) {
  const words = new Int32Array(64);
  for (let at = 0; at < 16; at += 1) words[at] = block.getInt32(4 * at);
  for (let at = 16; at < 64; at += 1) {
    const [early, late] = [words[at - 15], words[at - 2]];
    const first = rotate(early, 7) ^ rotate(early, 18) ^ (early >>> 3);
    const second = rotate(late, 17) ^ rotate(late, 19) ^ (late >>> 10);
    words[at] = words[at - 16] + first + words[at - 7] + second;
  }
  const mixed = ROUNDS.reduce(([a, b, c, d, e, f, g, h], constant, at) => {
    const choice = (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g));
    const majority = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    const sum = h + choice + constant + words[at];
    return [(sum + majority) | 0, a, b, c, (d + sum) | 0, e, f, g];
  }, state);
  return state.map((word, at) => (word + mixed[at]) | 0);
}

/**
 * @param {number[]} bytes
 * @returns {number[]} 32 bytes
 */
export function sha256(bytes) {
  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / BLOCK) * BLOCK);
  padded.set([...bytes, 0x80]);
  new DataView(padded.buffer).setBigUint64(padded.length - 8, BigInt(8 * bytes.length));
  let state = START;
  for (let at = 0; at < padded.length; at += BLOCK) {
    state = compress(state, new DataView(padded.buffer, at));
  }
  return state.flatMap((word) => [24, 16, 8, 0].map((shift) => (word >>> shift) & 0xff));
}

/**
 * @param {number[]} key of at most 64 bytes
 * @param {number[]} message
 */
export function hmacSha256(key, message) {
  /** @param {number} pad */
  const masked = (pad) => Array.from({ length: BLOCK }, (_, at) => (key[at] ?? 0) ^ pad);
  return sha256([...masked(0x5c), ...sha256([...masked(0x36), ...message])]);
}
