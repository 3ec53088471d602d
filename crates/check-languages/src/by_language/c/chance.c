/* Gives each draw of chance the outcome that the checker has chosen, and tells it of the draw. */
#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>

/* A draw whose number of outcomes is not known has 0. Returns -1 in a run with no chosen outcomes. */
long pencil_check_draw(long outcomes) {
    static char *next;
    static int count, rounds;
    static FILE *messages;
    char *draws = getenv("PENCIL_CHECK_DRAWS");
    if (!draws) return -1;
    if (!next) messages = fopen(getenv("PENCIL_CHECK_MESSAGES"), "ab");
    if (!next || !*next) next = draws, rounds += rounds < 3;
    if (rounds < 3) fprintf(messages, "drew whole %d whole %ld\n", ++count, outcomes), fflush(messages);
    long outcome = strtol(next, &next, 10), of = strtol(next, &next, 10);
    double fraction = (outcome - 0.5) / of;
    if (outcomes > 0) return (long)(fraction * outcomes);
    /* This serves both `rand() % of` and `rand() / RAND_MAX`. */
    return (long)(fraction * RAND_MAX) / of * of + outcome - 1;
}

#ifdef _WIN32
/* Windows has no second name for its `rand`, and would take the library's before a weak one. */
static unsigned state = 1;
void srand(unsigned seed) { state = seed; }
static long random(void) { return (state = state * 214013 + 2531011) >> 16 & RAND_MAX; }
#else
/* A program's own `rand` comes before this one. */
__attribute__((weak))
#endif
int rand(void) {
    long drawn = pencil_check_draw(0);
    return (int)(drawn < 0 ? random() : drawn);
}
