/* Nim's winning moves, as they are usually submitted. */
#include <stdio.h>

int main(void) {
    int count, heaps[100];
    while (scanf("%d", &count) == 1 && count > 0 && count <= 100) {
        int total = 0, moves = 0;
        for (int i = 0; i < count; i++) {
            if (scanf("%d", &heaps[i]) != 1) return 1;
            total ^= heaps[i];
        }
        for (int i = 0; i < count; i++) moves += (heaps[i] ^ total) < heaps[i];
        printf("%d\n", moves);
    }
    return 0;
}
