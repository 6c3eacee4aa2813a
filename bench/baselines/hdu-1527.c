/* Wythoff's game, as it is usually submitted, but in integers so that the outputs can be compared. */
#include <stdio.h>

int main(void) {
    int x, y;
    while (scanf("%d %d", &x, &y) == 2) {
        long long a = x < y ? x : y, b = x < y ? y : x, d = b - a;
        printf("%d\n", a * a > d * b || d * (b + 1) > a * (a + 2));
    }
    return 0;
}
