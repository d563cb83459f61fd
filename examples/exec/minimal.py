"""The least that a contestant must do:  keyrace run x25519 --exec 'python3 examples/exec/minimal.py'"""

import sys
import time
from collections.abc import Callable

from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat


def keygen() -> tuple[X25519PrivateKey, bytes]:
    key = X25519PrivateKey.generate()
    return key, key.public_key().public_bytes(Encoding.Raw, PublicFormat.Raw)


def encaps(public: bytes) -> tuple[bytes, bytes]:
    key, ciphertext = keygen()
    return decaps(key, public), ciphertext


def decaps(key: X25519PrivateKey, ciphertext: bytes) -> bytes:
    return key.exchange(X25519PublicKey.from_public_bytes(ciphertext))


def exchange(*_: object) -> bytes:
    key, public = keygen()
    return decaps(key, encaps(public)[1])


OPS: dict[str, Callable[[X25519PrivateKey, bytes, bytes], object]] = {
    "keygen": lambda key, public, ciphertext: keygen(),
    "encaps": lambda key, public, ciphertext: encaps(public),
    "decaps": lambda key, public, ciphertext: decaps(key, ciphertext),
    "exchange": exchange,
}
inputs = [(key, public, encaps(public)[1]) for key, public in (keygen() for _ in range(16))]
keys = {}

for line in sys.stdin:
    match line.split():
        case ["hello", *_]:
            reply = "ok protocol=1 impl=minimal schemes=x25519"
        case ["keygen", _, number]:
            keys[number], public = keygen()
            reply = f"ok {public.hex()}"
        case ["encaps", _, public_hex]:
            secret, ciphertext = encaps(bytes.fromhex(public_hex))
            reply = f"ok {secret.hex()} {ciphertext.hex()}"
        case ["decaps", _, number, ciphertext_hex]:
            reply = f"ok {decaps(keys[number], bytes.fromhex(ciphertext_hex)).hex()}"
        case ["time", _, op, calls, _]:
            wall, cpu = time.perf_counter_ns(), time.process_time_ns()
            for call in range(int(calls)):
                OPS[op](*inputs[call % 16])
            reply = f"ok cpu={time.process_time_ns() - cpu} wall={time.perf_counter_ns() - wall}"
        case _:
            reply = "unknown"
    print(reply, flush=True)
