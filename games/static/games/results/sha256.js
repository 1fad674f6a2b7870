/** SHA-256 (FIPS 180-4). Browsers withhold `crypto.subtle` over plain HTTP, as on a home network. */

/** @type {number[]} */
const PRIMES = [];
for (let n = 2; PRIMES.length < 64; n++) if (PRIMES.every((prime) => n % prime)) PRIMES.push(n);

/** @param {number} root */
const fraction = (root) => (root % 1) * 2 ** 32 >>> 0;
const INITIAL = PRIMES.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));
const ROUNDS = PRIMES.map((prime) => fraction(Math.cbrt(prime)));

/** @type {(word: number, bits: number) => number} */
const turn = (word, bits) => word >>> bits | word << 32 - bits;

/** @param {string} text Hashed as UTF-8. The digest is in hex. */
export function sha256(text) {
  const bytes = new TextEncoder().encode(text);
  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / 64) * 64);
  const view = new DataView(padded.buffer);
  padded.set([...bytes, 0x80]);
  view.setUint32(padded.length - 4, bytes.length * 8);

  let hash = INITIAL;
  for (let block = 0; block < padded.length; block += 64) {
    hash = compress(hash, Array.from({ length: 16 }, (_, i) => view.getUint32(block + 4 * i)));
  }
  return hash.map((word) => word.toString(16).padStart(8, "0")).join("");
}

/** @type {(hash: number[], words: number[]) => number[]} */
function compress(hash, words) {
  for (let i = 16; i < 64; i++) {
    const [x, y] = [words[i - 15], words[i - 2]];
    const mixed = (turn(x, 7) ^ turn(x, 18) ^ x >>> 3) + (turn(y, 17) ^ turn(y, 19) ^ y >>> 10);
    words[i] = words[i - 16] + words[i - 7] + mixed | 0;
  }
  const state = ROUNDS.reduce(([a, b, c, d, e, f, g, h], constant, i) => {
    const choice = (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + (e & f ^ ~e & g);
    const majority = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + (a & b ^ a & c ^ b & c);
    const sum = h + choice + constant + words[i];
    return [sum + majority | 0, a, b, c, d + sum | 0, e, f, g];
  }, hash);
  return hash.map((word, i) => word + state[i] >>> 0);
}
