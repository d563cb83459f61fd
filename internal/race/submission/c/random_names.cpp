// The names by which C++ calls the generator, where its header has no extern "C".
#include "random.h"

struct AES_XOF_struct;
typedef unsigned char byte;

int randombytes(byte *output, unsigned long long size) { return keyrace_random(output, size); }
int randombytes(byte *output, unsigned long size) { return keyrace_random(output, size); }
int randombytes(byte *output, unsigned size) { return keyrace_random(output, size); }
void randombytes_init(byte *seed, byte *personalization, int) { keyrace_random_init(seed, personalization); }

int seedexpander(AES_XOF_struct *context, byte *output, unsigned long size) { return keyrace_expander(context, output, size); }
int seedexpander_init(AES_XOF_struct *context, byte *key, byte *diversifier, unsigned long limit) {
    return keyrace_expander_init(context, key, diversifier, limit);
}
