/* Gives each draw of chance the outcome that the checker has chosen, and tells it of the draw. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>

/* A draw whose number of outcomes is not known has 0. Returns -1 in a run with no chosen outcomes. */
long pencil_check_draw(long outcomes) {
    static char *next;
    static int count, rounds, messages;
    char *draws = getenv("PENCIL_CHECK_DRAWS");
    if (!draws) return -1;
    if (!next) {
        char path[4096];
        snprintf(path, sizeof path, "%s.messages", getenv("PENCIL_CHECK_CHANNEL"));
        messages = open(path, O_WRONLY);
    }
    if (!next || !*next) next = draws, rounds += rounds < 3;
    if (rounds < 3) dprintf(messages, "drew whole %d whole %ld\n", ++count, outcomes);
    long outcome = strtol(next, &next, 10), of = strtol(next, &next, 10);
    double fraction = (outcome - 0.5) / of;
    if (outcomes > 0) return (long)(fraction * outcomes);
    /* This serves both `rand() % of` and `rand() / RAND_MAX`. */
    return (long)(fraction * RAND_MAX) / of * of + outcome - 1;
}

/* A program's own `rand` comes before this one. */
__attribute__((weak)) int rand(void) {
    long drawn = pencil_check_draw(0);
    return (int)(drawn < 0 ? random() : drawn);
}
