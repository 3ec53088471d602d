#include <stdio.h>

int main(void) {
    int pile;
    char first[64];
    puts("How many pencils would you like to use:");
    scanf("%d", &pile);
    puts("Who will be the first (John, Jack):");
    scanf("%63s", first);
    while (pile-- > 0) putchar('|');
    printf("\n%s is going first!\n", first);
}
