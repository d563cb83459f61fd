/* No KEM, but three functions whose use of memory is known. The tests of package cmemory use them too. */
#include <stdlib.h>

#ifndef DEEP_FRAME
#define DEEP_FRAME (20 << 20)
#endif

int crypto_kem_keypair(unsigned char *pk, unsigned char *sk) {
    volatile unsigned char frame[64 << 10];
    for (size_t i = 0; i < sizeof frame; i++) frame[i] = 0;
    return frame[5];
}

int crypto_kem_enc(unsigned char *ct, unsigned char *ss, const unsigned char *pk) {
    void *volatile first = malloc(10000);
    void *volatile second = calloc(30, 100);
    second = realloc(second, 5000);
    free(first);
    void *aligned;
    if (posix_memalign(&aligned, 64, 640) != 0) return 1;
    first = aligned;
    free(first);
    free(second);
    return 0;
}

/* Only the far end of this frame is written. With a constant index, clang would shrink it. */
int crypto_kem_dec(unsigned char *ss, const unsigned char *ct, const unsigned char *sk) {
    volatile unsigned char frame[DEEP_FRAME];
    volatile size_t first = 0;
    frame[first] = 0;
    return frame[first];
}
