/* The calls of the Keccak Code Package that submissions use most, for those that expect
   its headers. A length in bits must be of whole bytes. All return 0 for success. */
#ifndef KEYRACE_KECCAK_H
#define KEYRACE_KECCAK_H
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef unsigned char BitSequence;
typedef size_t BitLength;
typedef enum { SUCCESS = 0, FAIL = 1 } HashReturn;

typedef struct {
    uint64_t lanes[25];
    size_t rate, position, output_bits;
    unsigned char suffix, squeezing;
} KeccakWidth1600_SpongeInstance, Keccak_HashInstance, cSHAKE_Instance, KMAC_Instance;

typedef struct {
    const BitSequence *input;
    BitLength inputBitLen;
} TupleElement;

/* Output and its bytes, input and its bytes. */
int SHAKE128(unsigned char *, size_t, const unsigned char *, size_t);
int SHAKE256(unsigned char *, size_t, const unsigned char *, size_t);
/* Output, input and its bytes. */
int SHA3_224(unsigned char *, const unsigned char *, size_t);
int SHA3_256(unsigned char *, const unsigned char *, size_t);
int SHA3_384(unsigned char *, const unsigned char *, size_t);
int SHA3_512(unsigned char *, const unsigned char *, size_t);
/* Rate and capacity in bits, input and its bytes, suffix, output and its bytes. */
int KeccakWidth1600_Sponge(unsigned, unsigned, const unsigned char *, size_t, unsigned char, unsigned char *, size_t);

/* Rate, capacity, bits of output, suffix. From here on, lengths are in bits. */
HashReturn Keccak_HashInitialize(Keccak_HashInstance *, unsigned, unsigned, unsigned, unsigned char);
HashReturn Keccak_HashUpdate(Keccak_HashInstance *, const BitSequence *, BitLength);
HashReturn Keccak_HashFinal(Keccak_HashInstance *, BitSequence *);
HashReturn Keccak_HashSqueeze(Keccak_HashInstance *, BitSequence *, BitLength);
#define Keccak_HashInitialize_SHAKE128(instance) Keccak_HashInitialize(instance, 1344, 256, 0, 0x1f)
#define Keccak_HashInitialize_SHAKE256(instance) Keccak_HashInitialize(instance, 1088, 512, 0, 0x1f)
#define Keccak_HashInitialize_SHA3_256(instance) Keccak_HashInitialize(instance, 1088, 512, 256, 0x06)
#define Keccak_HashInitialize_SHA3_384(instance) Keccak_HashInitialize(instance, 832, 768, 384, 0x06)
#define Keccak_HashInitialize_SHA3_512(instance) Keccak_HashInitialize(instance, 576, 1024, 512, 0x06)

/* SP 800-185. The arguments are in the order in which keccak.c names them. */
#define KEYRACE_IN const BitSequence *, BitLength
#define KEYRACE_OUT BitSequence *, BitLength
#define KEYRACE_DERIVED(bits)                                                        \
    int cSHAKE##bits(KEYRACE_IN, KEYRACE_OUT, KEYRACE_IN, KEYRACE_IN);               \
    int cSHAKE##bits##_Initialize(cSHAKE_Instance *, BitLength, KEYRACE_IN, KEYRACE_IN); \
    int cSHAKE##bits##_Update(cSHAKE_Instance *, KEYRACE_IN);                        \
    int cSHAKE##bits##_Final(cSHAKE_Instance *, BitSequence *);                      \
    int cSHAKE##bits##_Squeeze(cSHAKE_Instance *, KEYRACE_OUT);                      \
    int KMAC##bits(KEYRACE_IN, KEYRACE_IN, KEYRACE_OUT, KEYRACE_IN);                 \
    int KMAC##bits##_Initialize(KMAC_Instance *, KEYRACE_IN, BitLength, KEYRACE_IN); \
    int KMAC##bits##_Update(KMAC_Instance *, KEYRACE_IN);                            \
    int KMAC##bits##_Final(KMAC_Instance *, BitSequence *);                          \
    int KMAC##bits##_Squeeze(KMAC_Instance *, KEYRACE_OUT);                          \
    int TupleHash##bits(const TupleElement *, size_t, KEYRACE_OUT, KEYRACE_IN);
KEYRACE_DERIVED(128)
KEYRACE_DERIVED(256)

#ifdef __cplusplus
}
#endif
#endif
