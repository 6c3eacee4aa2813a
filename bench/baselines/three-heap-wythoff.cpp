#include <cstdio>

const int last = 100;
int value[last + 1][last + 1][last + 1], seen[4096], stamp;

int main() {
    for (int a = 0; a <= last; a++)
        for (int b = 0; b <= last; b++)
            for (int c = 0; c <= last; c++) {
                int now = ++stamp, mex = 0;
                for (int heaps = 1; heaps < 8; heaps++) {
                    int x = heaps >> 2, y = heaps >> 1 & 1, z = heaps & 1;
                    for (int k = 1; k * x <= a && k * y <= b && k * z <= c; k++)
                        seen[value[a - k * x][b - k * y][c - k * z]] = now;
                }
                while (seen[mex] == now) mex++;
                std::printf("%d\n", value[a][b][c] = mex);
            }
}
