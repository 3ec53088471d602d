/* Stage 3, with no fflush.
   FAULT chooses a fault: reads-first, miscounts or crashes. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int has(const char *fault) {
    const char *chosen = getenv("FAULT");
    return chosen && strcmp(chosen, fault) == 0;
}

int main(void) {
    int pile, taken;
    char player[16];
    if (has("reads-first")) getchar();
    printf("How many pencils would you like to use:\n");
    if (scanf("%d", &pile) != 1) return 1;
    if (has("miscounts")) pile--;
    if (has("crashes")) abort();
    printf("Who will be the first (John, Jack):\n");
    if (scanf("%15s", player) != 1) return 1;
    while (pile > 0) {
        for (int i = 0; i < pile; i++) putchar('|');
        printf("\n%s's turn:\n", player);
        if (scanf("%d", &taken) != 1) return 1;
        pile -= taken;
        strcpy(player, strcmp(player, "John") == 0 ? "Jack" : "John");
    }
    return 0;
}
