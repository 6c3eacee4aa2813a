#include <cstdio>

const int last = 300;
int value[last + 1][last + 1], seen[4096], stamp;

int main() {
    for (int w = 0; w <= last; w++)
        for (int h = 0; h <= last; h++) {
            int now = ++stamp, mex = 0;
            for (int a = 2; a <= w - 2; a++) seen[value[a][h] ^ value[w - a][h]] = now;
            for (int a = 2; a <= h - 2; a++) seen[value[w][a] ^ value[w][h - a]] = now;
            while (seen[mex] == now) mex++;
            std::printf("%d\n", value[w][h] = mex);
        }
}
