"""Races the cryptography package:  keyrace run --exec 'python3 examples/exec/python.py'

docs/exec.md describes the protocol. ML-KEM and ML-DSA join where the package has them.
"""

import contextlib
import functools
import importlib
import itertools
import os
import platform
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import cryptography
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

Ops = dict[str, Callable[[], object]]
"""Each op of a scheme, on one key pair."""


@dataclass
class Scheme:
    """The package's key classes share their methods' names, but have no common type."""

    private_class: Any
    public_class: Any

    def public_bytes(self, key: Any) -> bytes:
        return bytes(key.public_key().public_bytes(Encoding.Raw, PublicFormat.Raw))

    def keygen(self) -> tuple[Any, bytes]:
        key = self.private_class.generate()
        return key, self.public_bytes(key)


class KEM(Scheme):
    def encaps(self, public: bytes) -> tuple[bytes, bytes]:
        secret, ciphertext = self.public_class.from_public_bytes(public).encapsulate()
        return secret, ciphertext

    def decaps(self, key: Any, ciphertext: bytes) -> bytes:
        return bytes(key.decapsulate(ciphertext))

    def exchange(self) -> bytes:
        key, public = self.keygen()
        return self.decaps(key, self.encaps(public)[1])

    def ops(self, _message_bytes: int) -> Ops:
        key, public = self.keygen()
        _, ciphertext = self.encaps(public)
        return {
            "keygen": self.keygen,
            "encaps": lambda: self.encaps(public),
            "decaps": lambda: self.decaps(key, ciphertext),
            "exchange": self.exchange,
        }


class DiffieHellman(KEM):
    """The ciphertext is the public key of a second, fresh key pair."""

    def encaps(self, public: bytes) -> tuple[bytes, bytes]:
        key, ciphertext = self.keygen()
        return self.decaps(key, public), ciphertext

    def decaps(self, key: Any, ciphertext: bytes) -> bytes:
        return bytes(key.exchange(self.public_class.from_public_bytes(ciphertext)))


class Signature(Scheme):
    def verify(self, public: bytes, message: bytes, signature: bytes) -> None:
        self.public_class.from_public_bytes(public).verify(signature, message)

    def ops(self, message_bytes: int) -> Ops:
        key, public = self.keygen()
        # Old versions of the package sign only immutable bytes, so the messages are made
        # here. ML-DSA's signing is randomised, and its cost does not stick to a message.
        message = os.urandom(message_bytes)
        signature = key.sign(message)
        return {
            "keygen": self.keygen,
            "sign": lambda: key.sign(message),
            "verify": lambda: self.verify(public, message, signature),
            "keygen-sign": lambda: self.keygen()[0].sign(message),
        }


def find_schemes() -> dict[str, Any]:
    found = {}
    for name, kind, module_name, prefix in [
        ("x25519", DiffieHellman, "x25519", "X25519"),
        ("ed25519", Signature, "ed25519", "Ed25519"),
        *[(f"ml-kem-{n}", KEM, "mlkem", f"MLKEM{n}") for n in (512, 768, 1024)],
        *[(f"ml-dsa-{n}", Signature, "mldsa", f"MLDSA{n}") for n in (44, 65, 87)],
    ]:
        with contextlib.suppress(ImportError, AttributeError, UnsupportedAlgorithm):
            module = importlib.import_module(f"cryptography.hazmat.primitives.asymmetric.{module_name}")
            scheme = kind(getattr(module, f"{prefix}PrivateKey"), getattr(module, f"{prefix}PublicKey"))
            scheme.keygen()
            found[name] = scheme
    return found


SCHEMES = find_schemes()
KEYS: dict[str, Any] = {}


@functools.cache
def runs(name: str, op: str, message_bytes: int) -> Iterator[Callable[[], object]]:
    """Inputs are made once, and the calls take them in turn."""
    return itertools.cycle([SCHEMES[name].ops(message_bytes)[op] for _ in range(16)])


def time_batch(name: str, op: str, calls: int, message_bytes: int) -> str:
    batch = itertools.islice(runs(name, op, message_bytes), calls)
    wall, cpu = time.perf_counter_ns(), time.process_time_ns()
    for run in batch:
        run()
    cpu, wall = time.process_time_ns() - cpu, time.perf_counter_ns() - wall
    return f"ok wall={wall} cpu={cpu}"


def answer(words: list[str]) -> str:
    match words:
        case ["hello", *_]:
            version = f"{platform.python_version()}+cryptography-{cryptography.__version__}"
            return f"ok protocol=1 impl=python version={version} schemes={','.join(SCHEMES)}"
        case ["keygen", name, key]:
            KEYS[key], public = SCHEMES[name].keygen()
            return f"ok {public.hex()}"
        case ["import", name, key, seed]:
            KEYS[key] = SCHEMES[name].private_class.from_seed_bytes(bytes.fromhex(seed))
            return f"ok {SCHEMES[name].public_bytes(KEYS[key]).hex()}"
        case ["encaps", name, public]:
            secret, ciphertext = SCHEMES[name].encaps(bytes.fromhex(public))
            return f"ok {secret.hex()} {ciphertext.hex()}"
        case ["decaps", name, key, ciphertext]:
            return f"ok {SCHEMES[name].decaps(KEYS[key], bytes.fromhex(ciphertext)).hex()}"
        case ["sign", _, key, message]:
            return f"ok {KEYS[key].sign(bytes.fromhex(message)).hex()}"
        case ["verify", name, *inputs]:
            SCHEMES[name].verify(*map(bytes.fromhex, inputs))
            return "ok"
        case ["time", name, op, calls, message_bytes]:
            return time_batch(name, op, int(calls), int(message_bytes))
    return "unknown"


for line in sys.stdin:
    try:
        print(answer(line.split()), flush=True)
    except Exception as error:  # noqa: BLE001 - whatever went wrong is the reply.
        print("error", repr(error), flush=True)
