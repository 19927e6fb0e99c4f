/** Computes SHA-256 (FIPS 180-4). Browsers offer their own only on HTTPS and localhost, so not on a home network. */

/** @param {string} text @returns {Promise<string>} In hex. */
export async function sha256(text) {
  const bytes = new TextEncoder().encode(text);
  const digest = globalThis.crypto?.subtle ? await crypto.subtle.digest("SHA-256", bytes) : digestOf(bytes);
  return [...new Uint8Array(digest)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @type {number[]} */
const PRIMES = [];
for (let number = 2; PRIMES.length < 64; number++) if (PRIMES.every((prime) => number % prime)) PRIMES.push(number);

/** Returns the first 32 bits after the point. The standard makes its constants so, from the roots of primes. @param {number} root */
const fraction = (root) => ((root % 1) * 2 ** 32) | 0;
const ROUND_CONSTANTS = PRIMES.map((prime) => fraction(Math.cbrt(prime)));
const FIRST_STATE = PRIMES.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));

/** @param {number} word @param {number} bits */
const turned = (word, bits) => (word >>> bits) | (word << (32 - bits));

/** @param {Uint8Array} bytes @returns {ArrayBuffer} */
export function digestOf(bytes) {
  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / 64) * 64);
  const message = new DataView(padded.buffer);
  padded.set(bytes);
  padded[bytes.length] = 0x80;
  message.setBigUint64(padded.length - 8, BigInt(bytes.length * 8));
  let state = FIRST_STATE;
  for (let offset = 0; offset < padded.length; offset += 64) state = compressed(state, schedule(message, offset));
  const digest = new ArrayBuffer(32);
  state.forEach((word, index) => new DataView(digest).setInt32(4 * index, word));
  return digest;
}

/** @param {DataView} message @param {number} offset */
function schedule(message, offset) {
  const words = Array.from({ length: 16 }, (_each, index) => message.getInt32(offset + 4 * index));
  for (let index = 16; index < 64; index++) {
    const [far, near] = [words[index - 15], words[index - 2]];
    const sigma0 = turned(far, 7) ^ turned(far, 18) ^ (far >>> 3);
    const sigma1 = turned(near, 17) ^ turned(near, 19) ^ (near >>> 10);
    words.push((words[index - 16] + sigma0 + words[index - 7] + sigma1) | 0);
  }
  return words;
}

/** @param {number[]} state @param {number[]} words */
function compressed(state, words) {
  const mixed = words.reduce(([a, b, c, d, e, f, g, h], word, round) => {
    const choice = (e & f) ^ (~e & g);
    const majority = (a & b) ^ (a & c) ^ (b & c);
    const first = h + (turned(e, 6) ^ turned(e, 11) ^ turned(e, 25)) + choice + ROUND_CONSTANTS[round] + word;
    const second = (turned(a, 2) ^ turned(a, 13) ^ turned(a, 22)) + majority;
    return [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
  }, state);
  return state.map((word, index) => (word + mixed[index]) | 0);
}
