/* NIST's generator and seed expander, under names that no folder declares otherwise. */
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Randomness is the operating system's until this is called, and then NIST's generator. */
void keyrace_random_init(const unsigned char seed[48], const unsigned char *personalization);
int keyrace_random(unsigned char *output, size_t size);

int keyrace_expander_init(void *context, const unsigned char key[32], const unsigned char diversifier[8], unsigned long limit);
int keyrace_expander(void *context, unsigned char *output, unsigned long size);

#ifdef __cplusplus
}
#endif
