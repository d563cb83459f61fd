//! Races the openssl crate. docs/exec.md describes the protocol.
//!
//!     cargo build --release --manifest-path examples/exec/rust/Cargo.toml
//!     keyrace run --exec examples/exec/rust/target/release/contestant
//!
//! To race another crate, change the five functions from `keygen` to `verify`.

use std::collections::HashMap;
use std::hint::black_box;
use std::time::{Duration, Instant};

use openssl::derive::Deriver;
use openssl::pkey::{Id, PKey, Private};
use openssl::sign::{Signer, Verifier};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

struct Key {
    private: PKey<Private>,
    public: Vec<u8>,
}

fn keygen(scheme: &str) -> Result<Key> {
    let private = match scheme {
        "x25519" => PKey::generate_x25519()?,
        _ => PKey::generate_ed25519()?,
    };
    let public = private.raw_public_key()?;
    Ok(Key { private, public })
}

/// Returns the secret and the ciphertext, which is the public key of a second, fresh key pair.
fn encaps(public: &[u8]) -> Result<(Vec<u8>, Vec<u8>)> {
    let fresh = keygen("x25519")?;
    Ok((decaps(&fresh, public)?, fresh.public))
}

fn decaps(key: &Key, ciphertext: &[u8]) -> Result<Vec<u8>> {
    let other = PKey::public_key_from_raw_bytes(ciphertext, Id::X25519)?;
    let mut deriver = Deriver::new(&key.private)?;
    deriver.set_peer(&other)?;
    Ok(deriver.derive_to_vec()?)
}

fn sign(key: &Key, message: &[u8]) -> Result<Vec<u8>> {
    Ok(Signer::new_without_digest(&key.private)?.sign_oneshot_to_vec(message)?)
}

fn verify(public: &[u8], message: &[u8], signature: &[u8]) -> Result<()> {
    let key = PKey::public_key_from_raw_bytes(public, Id::ED25519)?;
    if Verifier::new_without_digest(&key)?.verify_oneshot(signature, message)? {
        Ok(())
    } else {
        Err("invalid signature".into())
    }
}

/// What an op works from. `sealed` is a ciphertext, or a signature of `message`.
struct Input {
    key: Key,
    message: Vec<u8>,
    sealed: Vec<u8>,
}

impl Input {
    fn new(scheme: &str, message_bytes: usize) -> Result<Self> {
        let key = keygen(scheme)?;
        let message = vec![0; message_bytes];
        let sealed = match scheme {
            "x25519" => encaps(&key.public)?.1,
            _ => sign(&key, &message)?,
        };
        Ok(Self { key, message, sealed })
    }

    fn run(&mut self, scheme: &str, op: &str) -> Result<Vec<u8>> {
        if op.ends_with("sign") {
            self.message[0] = self.message[0].wrapping_add(1);
        }
        match op {
            "keygen" => Ok(keygen(scheme)?.public),
            "encaps" => Ok(encaps(&self.key.public)?.0),
            "decaps" => decaps(&self.key, &self.sealed),
            "exchange" => {
                let fresh = keygen(scheme)?;
                decaps(&fresh, &encaps(&fresh.public)?.1)
            }
            "sign" => sign(&self.key, &self.message),
            "keygen-sign" => sign(&keygen(scheme)?, &self.message),
            "verify" => verify(&self.key.public, &self.message, &self.sealed).map(|()| Vec::new()),
            _ => Err("no such op".into()),
        }
    }
}

fn process_cpu_time() -> Result<Duration> {
    let mut now = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: the call only writes to `now`.
    unsafe { libc::clock_gettime(libc::CLOCK_PROCESS_CPUTIME_ID, &raw mut now) };
    Ok(Duration::new(now.tv_sec.try_into()?, now.tv_nsec.try_into()?))
}

#[derive(Default)]
struct Contestant {
    keys: HashMap<String, Key>,
    /// Inputs are made once, and the calls take them in turn.
    pools: HashMap<String, Vec<Input>>,
    turn: usize,
}

impl Contestant {
    fn time(&mut self, scheme: &str, op: &str, calls: u64, message_bytes: usize) -> Result<String> {
        let pool = self.pools.entry(format!("{scheme} {op} {message_bytes}")).or_default();
        while pool.len() < 16 {
            pool.push(Input::new(scheme, message_bytes)?);
        }
        let wall_before = Instant::now();
        let cpu_before = process_cpu_time()?;
        for _ in 0..calls {
            self.turn = (self.turn + 1) % pool.len();
            black_box(pool[self.turn].run(scheme, op)?);
        }
        let cpu = process_cpu_time()?.saturating_sub(cpu_before).as_nanos();
        let wall = wall_before.elapsed().as_nanos();
        Ok(format!("ok wall={wall} cpu={cpu}"))
    }

    fn key(&self, number: &str) -> Result<&Key> {
        Ok(self.keys.get(number).ok_or("no such key")?)
    }

    fn answer(&mut self, words: &[&str]) -> Result<String> {
        use hex::{decode, encode};
        Ok(match *words {
            ["hello", ..] => {
                let version = openssl::version::version().split(' ').nth(1).unwrap_or("unknown");
                format!("ok protocol=1 impl=rust version=openssl-{version} schemes=x25519,ed25519 warmup=20")
            }
            ["keygen", scheme, key] => {
                self.keys.insert(key.to_owned(), keygen(scheme)?);
                format!("ok {}", encode(&self.key(key)?.public))
            }
            ["encaps", _, public] => {
                let (secret, ciphertext) = encaps(&decode(public)?)?;
                format!("ok {} {}", encode(secret), encode(ciphertext))
            }
            ["decaps", _, key, ciphertext] => format!("ok {}", encode(decaps(self.key(key)?, &decode(ciphertext)?)?)),
            ["sign", _, key, message] => format!("ok {}", encode(sign(self.key(key)?, &decode(message)?)?)),
            ["verify", _, public, message, signature] => {
                verify(&decode(public)?, &decode(message)?, &decode(signature)?)?;
                "ok".to_owned()
            }
            ["time", scheme, op, calls, message_bytes] => {
                self.time(scheme, op, calls.parse()?, message_bytes.parse()?)?
            }
            _ => "unknown".to_owned(),
        })
    }
}

fn main() -> Result<()> {
    let mut contestant = Contestant::default();
    for line in std::io::stdin().lines() {
        match contestant.answer(&line?.split(' ').collect::<Vec<_>>()) {
            Ok(reply) => println!("{reply}"),
            Err(error) => println!("error {error}"),
        }
    }
    Ok(())
}
