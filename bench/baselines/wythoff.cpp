#include <cstdio>

const int last = 1000;
int value[last + 1][last + 1], seen[4096], stamp;

int main() {
    for (int a = 0; a <= last; a++)
        for (int b = 0; b <= last; b++) {
            int now = ++stamp, mex = 0;
            for (int k = 1; k <= a; k++) seen[value[a - k][b]] = now;
            for (int k = 1; k <= b; k++) seen[value[a][b - k]] = now;
            for (int k = 1; k <= a && k <= b; k++) seen[value[a - k][b - k]] = now;
            while (seen[mex] == now) mex++;
            std::printf("%d\n", value[a][b] = mex);
        }
}
