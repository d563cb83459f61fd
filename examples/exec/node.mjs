// Races Node's own cryptography:  keyrace run --exec 'node examples/exec/node.mjs'
// docs/exec.md describes the protocol. ML-KEM and ML-DSA need Node 24.7 or later.
import { Buffer } from 'node:buffer';
import crypto from 'node:crypto';
import process from 'node:process';
import { createInterface } from 'node:readline';
import { GCProfiler } from 'node:v8';

/** @typedef {{privateKey: crypto.KeyObject, publicBytes: Buffer}} Key */

/** What every scheme has: keys, with the public one as raw bytes. */
class Scheme {
  /** @param {string} name Node's name for the scheme, which is also keyrace's. */
  constructor(name) {
    this.type = /** @type {'x25519'} */ (name);
    this.jwk = this.generate().jwk;
    this.field = 'x' in this.jwk ? 'x' : 'pub';
  }

  /** JWK is the quickest way to a raw key that every Node has. */
  generate() {
    const pair = crypto.generateKeyPairSync(this.type, /** @type {{}} */ ({ publicKeyEncoding: { format: 'jwk' } }));
    return { privateKey: pair.privateKey, jwk: /** @type {Record<string, string>} */ (/** @type {unknown} */ (pair.publicKey)) };
  }

  /** @returns {Key} */
  keygen() {
    const { privateKey, jwk } = this.generate();
    return { privateKey, publicBytes: Buffer.from(jwk[this.field], 'base64url') };
  }

  /** @param {Buffer} bytes */
  parse(bytes) {
    return crypto.createPublicKey({ format: 'jwk', key: { ...this.jwk, [this.field]: bytes.toString('base64url') } });
  }
}

class MLKEM extends Scheme {
  /** @param {Buffer} publicBytes @returns {[Buffer, Buffer]} the secret and the ciphertext */
  encaps(publicBytes) {
    const { sharedKey, ciphertext } = crypto.encapsulate(this.parse(publicBytes));
    return [sharedKey, ciphertext];
  }

  /** @param {Key} key @param {Buffer} ciphertext @returns {Buffer} */
  decaps(key, ciphertext) {
    return crypto.decapsulate(key.privateKey, ciphertext);
  }
}

/** The ciphertext is the public key of a second, fresh key pair. */
class DiffieHellman extends Scheme {
  /** @param {Buffer} publicBytes @returns {[Buffer, Buffer]} */
  encaps(publicBytes) {
    const fresh = this.keygen();
    return [this.decaps(fresh, publicBytes), fresh.publicBytes];
  }

  /** @param {Key} key @param {Buffer} ciphertext @returns {Buffer} */
  decaps(key, ciphertext) {
    return crypto.diffieHellman({ privateKey: key.privateKey, publicKey: this.parse(ciphertext) });
  }
}

class Signature extends Scheme {
  /** @param {Key} key @param {Buffer} message */
  sign(key, message) {
    return crypto.sign(null, message, key.privateKey);
  }

  /** @param {Buffer} publicBytes @param {Buffer} message @param {Buffer} signature */
  verify(publicBytes, message, signature) {
    if (!crypto.verify(null, message, this.parse(publicBytes), signature)) throw new Error('invalid signature');
  }
}

/** @type {Record<string, MLKEM | DiffieHellman>} */
const kems = { x25519: new DiffieHellman('x25519') };
/** @type {Record<string, Signature>} */
const signatures = { ed25519: new Signature('ed25519') };
if ('encapsulate' in crypto) {
  for (const name of ['ml-kem-512', 'ml-kem-768', 'ml-kem-1024']) kems[name] = new MLKEM(name);
  for (const name of ['ml-dsa-44', 'ml-dsa-65', 'ml-dsa-87']) signatures[name] = new Signature(name);
}

/** @typedef {Record<string, () => unknown>} Ops Each op of a scheme, on one key pair. */

/** @param {MLKEM | DiffieHellman} kem @returns {Ops} */
function kemOps(kem) {
  const key = kem.keygen();
  const [, ciphertext] = kem.encaps(key.publicBytes);
  return {
    keygen: () => kem.keygen(),
    encaps: () => kem.encaps(key.publicBytes),
    decaps: () => kem.decaps(key, ciphertext),
    exchange: () => {
      const fresh = kem.keygen();
      return kem.decaps(fresh, kem.encaps(fresh.publicBytes)[1]);
    },
  };
}

/** @param {Signature} scheme @param {number} messageBytes @returns {Ops} */
function signatureOps(scheme, messageBytes) {
  const key = scheme.keygen();
  const signed = crypto.randomBytes(messageBytes);
  const signature = scheme.sign(key, signed);
  const message = Buffer.from(signed);
  const nextMessage = () => {
    message[0]++;
    return message;
  };
  return {
    keygen: () => scheme.keygen(),
    sign: () => scheme.sign(key, nextMessage()),
    verify: () => scheme.verify(key.publicBytes, signed, signature),
    'keygen-sign': () => scheme.sign(scheme.keygen(), nextMessage()),
  };
}

/** @type {Record<string, Ops[]>} Inputs are made once, and the calls take them in turn. */
const pools = {};
let turn = 0;

/** @param {string} name @param {string} op @param {number} calls @param {number} messageBytes */
function time(name, op, calls, messageBytes) {
  const make = () => (name in kems ? kemOps(kems[name]) : signatureOps(signatures[name], messageBytes));
  const pool = (pools[`${name} ${messageBytes}`] ??= Array.from({ length: 16 }, make));
  const runs = pool.map((ops) => ops[op]);
  const collector = new GCProfiler();
  collector.start();
  const wallBefore = process.hrtime.bigint();
  const cpuBefore = process.cpuUsage();
  for (let call = 0; call < calls; call++) runs[turn++ % runs.length]();
  const { user, system } = process.cpuUsage(cpuBefore);
  const wall = process.hrtime.bigint() - wallBefore;
  const collections = collector.stop()?.statistics.length ?? 0;
  return [`wall=${wall}`, `cpu=${1000 * (user + system)}`, `collections=${collections}`];
}

/** @type {Record<string, Key>} */
const keys = {};

/** @param {string} hex */
const bytes = (hex) => Buffer.from(hex, 'hex');

/** @type {Record<string, (...words: string[]) => (string | Buffer)[]>} Each returns the words after "ok". */
const requests = {
  hello: () => ['protocol=1', 'impl=node', `version=${process.version}`, `schemes=${Object.keys({ ...kems, ...signatures })}`, 'warmup=200'],
  keygen: (name, key) => {
    keys[key] = (kems[name] ?? signatures[name]).keygen();
    return [keys[key].publicBytes];
  },
  encaps: (name, publicKey) => kems[name].encaps(bytes(publicKey)),
  decaps: (name, key, ciphertext) => [kems[name].decaps(keys[key], bytes(ciphertext))],
  sign: (name, key, message) => [signatures[name].sign(keys[key], bytes(message))],
  verify: (name, publicKey, message, signature) => {
    signatures[name].verify(bytes(publicKey), bytes(message), bytes(signature));
    return [];
  },
  time: (name, op, calls, messageBytes) => time(name, op, Number(calls), Number(messageBytes)),
};

/** @param {string} line */
function answer(line) {
  const [verb, ...words] = line.split(' ');
  if (!(verb in requests)) return 'unknown';
  try {
    const results = requests[verb](...words);
    return ['ok', ...results.map((result) => (typeof result === 'string' ? result : result.toString('hex')))].join(' ');
  } catch (error) {
    return `error ${String(error).split('\n')[0]}`;
  }
}

for await (const line of createInterface({ input: process.stdin })) process.stdout.write(`${answer(line)}\n`);
