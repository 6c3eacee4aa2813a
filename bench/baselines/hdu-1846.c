/* Bash's game, as it is usually submitted. */
#include <stdio.h>

int main(void) {
    int cases, n, m;
    if (scanf("%d", &cases) != 1) return 1;
    while (cases-- > 0 && scanf("%d %d", &n, &m) == 2)
        printf("%s\n", n % (m + 1) ? "first" : "second");
    return 0;
}
