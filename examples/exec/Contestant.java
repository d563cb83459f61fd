// Races the JDK's own cryptography:  keyrace run --exec 'java examples/exec/Contestant.java'
// docs/exec.md describes the protocol. It needs Java 17; ML-KEM and ML-DSA need Java 24.

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Security;
import java.security.Signature;
import java.security.SignatureException;
import java.security.spec.X509EncodedKeySpec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.function.ToLongFunction;
import javax.crypto.KeyAgreement;
import javax.crypto.SecretKey;

final class Contestant {
    record Key(PrivateKey privateKey, byte[] publicBytes) {}

    record Encapsulation(byte[] secret, byte[] ciphertext) {}

    /** What every scheme has: keys, with the public one as raw bytes. */
    abstract static class Scheme {
        private final KeyPairGenerator generator;
        private final KeyFactory factory;
        /** X.509 puts this before the raw key. */
        private final byte[] header;

        Scheme(String name, int headerBytes) throws GeneralSecurityException {
            generator = KeyPairGenerator.getInstance(name);
            factory = KeyFactory.getInstance(name);
            header = Arrays.copyOf(generator.generateKeyPair().getPublic().getEncoded(), headerBytes);
        }

        Key keygen() {
            KeyPair pair = generator.generateKeyPair();
            byte[] encoded = pair.getPublic().getEncoded();
            return new Key(pair.getPrivate(), Arrays.copyOfRange(encoded, header.length, encoded.length));
        }

        PublicKey parse(byte[] raw) throws GeneralSecurityException {
            byte[] encoded = Arrays.copyOf(header, header.length + raw.length);
            System.arraycopy(raw, 0, encoded, header.length, raw.length);
            return factory.generatePublic(new X509EncodedKeySpec(encoded));
        }

        /** Returns each op of the scheme, on one new key pair. */
        abstract Map<String, Callable<Object>> ops(int messageBytes) throws Exception;
    }

    abstract static class Kem extends Scheme {
        Kem(String name, int headerBytes) throws GeneralSecurityException {
            super(name, headerBytes);
        }

        abstract Encapsulation encaps(byte[] publicBytes) throws Exception;

        abstract byte[] decaps(Key key, byte[] ciphertext) throws Exception;

        @Override
        Map<String, Callable<Object>> ops(int messageBytes) throws Exception {
            Key key = keygen();
            byte[] ciphertext = encaps(key.publicBytes()).ciphertext();
            return Map.of(
                    "keygen", this::keygen,
                    "encaps", () -> encaps(key.publicBytes()),
                    "decaps", () -> decaps(key, ciphertext),
                    "exchange", () -> {
                        Key fresh = keygen();
                        return decaps(fresh, encaps(fresh.publicBytes()).ciphertext());
                    });
        }
    }

    /** The ciphertext is the public key of a second, fresh key pair. */
    static final class X25519 extends Kem {
        private final KeyAgreement agreement = KeyAgreement.getInstance("X25519");

        X25519() throws GeneralSecurityException {
            super("X25519", 12);
        }

        @Override
        Encapsulation encaps(byte[] publicBytes) throws GeneralSecurityException {
            Key fresh = keygen();
            return new Encapsulation(decaps(fresh, publicBytes), fresh.publicBytes());
        }

        @Override
        byte[] decaps(Key key, byte[] ciphertext) throws GeneralSecurityException {
            agreement.init(key.privateKey());
            agreement.doPhase(parse(ciphertext), true);
            return agreement.generateSecret();
        }
    }

    /** It calls javax.crypto.KEM by reflection, so that this file compiles where that is missing. */
    static final class MlKem extends Kem {
        private final Object kem = method("KEM", "getInstance", String.class).invoke(null, "ML-KEM");
        private final Method newEncapsulator = method("KEM", "newEncapsulator", PublicKey.class);
        private final Method newDecapsulator = method("KEM", "newDecapsulator", PrivateKey.class);
        private final Method encapsulate = method("KEM$Encapsulator", "encapsulate");
        private final Method decapsulate = method("KEM$Decapsulator", "decapsulate", byte[].class);
        private final Method secretOf = method("KEM$Encapsulated", "key");
        private final Method ciphertextOf = method("KEM$Encapsulated", "encapsulation");

        MlKem(String name) throws GeneralSecurityException, ReflectiveOperationException {
            super(name, 22);
        }

        private static Method method(String owner, String name, Class<?>... parameters) throws ReflectiveOperationException {
            return Class.forName("javax.crypto." + owner).getMethod(name, parameters);
        }

        @Override
        Encapsulation encaps(byte[] publicBytes) throws GeneralSecurityException, ReflectiveOperationException {
            Object result = encapsulate.invoke(newEncapsulator.invoke(kem, parse(publicBytes)));
            SecretKey secret = (SecretKey) secretOf.invoke(result);
            return new Encapsulation(secret.getEncoded(), (byte[]) ciphertextOf.invoke(result));
        }

        @Override
        byte[] decaps(Key key, byte[] ciphertext) throws ReflectiveOperationException {
            Object decapsulator = newDecapsulator.invoke(kem, key.privateKey());
            return ((SecretKey) decapsulate.invoke(decapsulator, (Object) ciphertext)).getEncoded();
        }
    }

    static final class Signer extends Scheme {
        private final Signature engine;

        Signer(String name, int headerBytes) throws GeneralSecurityException {
            super(name, headerBytes);
            engine = Signature.getInstance(name);
        }

        byte[] sign(Key key, byte[] message) throws GeneralSecurityException {
            engine.initSign(key.privateKey());
            engine.update(message);
            return engine.sign();
        }

        Object verify(byte[] publicBytes, byte[] message, byte[] signature) throws GeneralSecurityException {
            engine.initVerify(parse(publicBytes));
            engine.update(message);
            if (!engine.verify(signature)) {
                throw new SignatureException("invalid signature");
            }
            return signature;
        }

        private static byte[] next(byte[] message) {
            message[0]++;
            return message;
        }

        @Override
        Map<String, Callable<Object>> ops(int messageBytes) throws GeneralSecurityException {
            Key key = keygen();
            byte[] signed = new byte[messageBytes];
            byte[] signature = sign(key, signed);
            byte[] message = signed.clone();
            return Map.of(
                    "keygen", this::keygen,
                    "sign", () -> sign(key, next(message)),
                    "verify", () -> verify(key.publicBytes(), signed, signature),
                    "keygen-sign", () -> sign(keygen(), next(message)));
        }
    }

    /** The compiler can need this long for one op. For a rough figure sooner, run java -Dwarmup=200. */
    private static final int WARM_UP_MILLIS = Integer.getInteger("warmup", 2000);

    private static final HexFormat HEX = HexFormat.of();
    private static final com.sun.management.ThreadMXBean THREADS = ManagementFactory.getPlatformMXBean(com.sun.management.ThreadMXBean.class);

    private final Map<String, Scheme> schemes = new TreeMap<>();
    private final Map<String, Key> keys = new HashMap<>();
    /** Inputs are made once, and the calls take them in turn. */
    private final Map<String, List<Callable<Object>>> pools = new HashMap<>();
    private int turn;
    /** Each result is stored, so that the compiler cannot leave its work out. */
    private volatile Object result;

    private Contestant() throws GeneralSecurityException, ReflectiveOperationException {
        schemes.put("x25519", new X25519());
        schemes.put("ed25519", new Signer("Ed25519", 12));
        if (Security.getProviders("KeyPairGenerator.ML-KEM") != null) {
            for (String name : List.of("ml-kem-512", "ml-kem-768", "ml-kem-1024")) {
                schemes.put(name, new MlKem(name));
            }
            for (String name : List.of("ml-dsa-44", "ml-dsa-65", "ml-dsa-87")) {
                schemes.put(name, new Signer(name, 22));
            }
        }
    }

    private static long collectors(ToLongFunction<GarbageCollectorMXBean> count) {
        return ManagementFactory.getGarbageCollectorMXBeans().stream().mapToLong(count).sum();
    }

    /** The JVM's clock for the whole process moves in steps of 10 ms, so this adds up the thread's and the collectors'. */
    private String time(String name, String op, int calls, int messageBytes) throws Exception {
        List<Callable<Object>> runs = pools.computeIfAbsent(name + " " + op + " " + messageBytes, unused -> new ArrayList<>());
        while (runs.size() < 16) {
            runs.add(schemes.get(name).ops(messageBytes).get(op));
        }
        long collections = -collectors(GarbageCollectorMXBean::getCollectionCount);
        long collectingMillis = -collectors(GarbageCollectorMXBean::getCollectionTime);
        long allocated = -THREADS.getCurrentThreadAllocatedBytes();
        long wall = -System.nanoTime();
        long cpu = -THREADS.getCurrentThreadCpuTime();
        for (int call = 0; call < calls; call++) {
            turn = (turn + 1) % runs.size();
            result = runs.get(turn).call();
        }
        cpu += THREADS.getCurrentThreadCpuTime();
        wall += System.nanoTime();
        allocated += THREADS.getCurrentThreadAllocatedBytes();
        collectingMillis += collectors(GarbageCollectorMXBean::getCollectionTime);
        collections += collectors(GarbageCollectorMXBean::getCollectionCount);
        cpu += 1_000_000 * collectingMillis;
        return "ok wall=" + wall + " cpu=" + cpu + " collections=" + collections + " allocated=" + allocated;
    }

    private String answer(String[] words) throws Exception {
        Scheme scheme = schemes.get(words[1]);
        return switch (words[0]) {
            case "hello" -> "ok protocol=1 impl=java version=" + Runtime.version() + " warmup=" + WARM_UP_MILLIS
                    + " schemes=" + String.join(",", schemes.keySet());
            case "keygen" -> {
                keys.put(words[2], scheme.keygen());
                yield "ok " + HEX.formatHex(keys.get(words[2]).publicBytes());
            }
            case "encaps" -> {
                Encapsulation made = ((Kem) scheme).encaps(HEX.parseHex(words[2]));
                yield "ok " + HEX.formatHex(made.secret()) + " " + HEX.formatHex(made.ciphertext());
            }
            case "decaps" -> "ok " + HEX.formatHex(((Kem) scheme).decaps(keys.get(words[2]), HEX.parseHex(words[3])));
            case "sign" -> "ok " + HEX.formatHex(((Signer) scheme).sign(keys.get(words[2]), HEX.parseHex(words[3])));
            case "verify" -> {
                ((Signer) scheme).verify(HEX.parseHex(words[2]), HEX.parseHex(words[3]), HEX.parseHex(words[4]));
                yield "ok";
            }
            case "time" -> time(words[1], words[2], Integer.parseInt(words[3]), Integer.parseInt(words[4]));
            default -> "unknown";
        };
    }

    public static void main(String[] arguments) throws IOException, GeneralSecurityException, ReflectiveOperationException {
        Contestant contestant = new Contestant();
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.US_ASCII));
        for (String line = requests.readLine(); line != null; line = requests.readLine()) {
            try {
                System.out.println(contestant.answer(line.split(" ")));
            } catch (Exception error) {
                System.out.println("error " + error.toString().replace('\n', ' '));
            }
        }
    }
}
