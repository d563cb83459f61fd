/* For a folder that includes NIST's header without bringing it. */
#ifndef KEYRACE_RNG_H
#define KEYRACE_RNG_H
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

#define RNG_SUCCESS 0
#define RNG_BAD_MAXLEN (-1)
#define RNG_BAD_OUTBUF (-2)
#define RNG_BAD_REQ_LEN (-3)

typedef struct {
    unsigned char buffer[16];
    int buffer_pos;
    unsigned long length_remaining;
    unsigned char key[32];
    unsigned char ctr[16];
} AES_XOF_struct;

int seedexpander_init(AES_XOF_struct *, unsigned char *, unsigned char *, unsigned long);
int seedexpander(AES_XOF_struct *, unsigned char *, unsigned long);
void randombytes_init(unsigned char *, unsigned char *, int);
int randombytes(unsigned char *, unsigned long long);

#ifdef __cplusplus
}
#endif
#endif
