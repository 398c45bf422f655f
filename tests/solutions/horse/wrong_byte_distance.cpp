// Keeps distances in a byte.
#include <cstdio>

unsigned char dist[101][101];
int from[101][101], queue[10000], path[10000];

int main() {
    int m, n, p, q, x1, y1, x2, y2;
    if (scanf("%d %d %d %d %d %d %d %d", &m, &n, &p, &q, &x1, &y1, &x2, &y2) != 8) return 1;
    int dx[] = {-q, -q, -p, -p, p, p, q, q}, dy[] = {-p, p, -q, q, -q, q, -p, p};
    int head = 0, tail = 0;
    queue[tail++] = x1 * 101 + y1;
    dist[x1][y1] = 1;
    while (head != tail) {
        int here = queue[head++], x = here / 101, y = here % 101;
        for (int i = 0; i < 8; i++) {
            int a = x + dx[i], b = y + dy[i];
            if (a < 1 || a > m || b < 1 || b > n || from[a][b] || (a == x1 && b == y1)) continue;
            dist[a][b] = dist[x][y] + 1;
            from[a][b] = here;
            queue[tail++] = a * 101 + b;
        }
    }
    int length = dist[x2][y2];
    printf("%d\n", length - 1);
    for (int i = 0, at = x2 * 101 + y2; i < length; i++, at = from[at / 101][at % 101]) path[i] = at;
    for (int i = length - 1; i >= 0; i--) printf("%d %d\n", path[i] / 101, path[i] % 101);
}
