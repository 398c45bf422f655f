// Packs a square as 100 x + y, which fails in column 100.
#include <cstdio>

int dist[102][102], from[102][102], queue[10000], path[10000];

int main() {
    int m, n, p, q, x1, y1, x2, y2;
    if (scanf("%d %d %d %d %d %d %d %d", &m, &n, &p, &q, &x1, &y1, &x2, &y2) != 8) return 1;
    int dx[] = {-q, -q, -p, -p, p, p, q, q}, dy[] = {-p, p, -q, q, -q, q, -p, p};
    int head = 0, tail = 0;
    queue[tail++] = x1 * 100 + y1;
    dist[x1][y1] = 1;
    while (head != tail) {
        int here = queue[head++], x = here / 100, y = here % 100;
        for (int i = 0; i < 8; i++) {
            int a = x + dx[i], b = y + dy[i];
            if (a < 1 || a > m || b < 1 || b > n || dist[a][b]) continue;
            dist[a][b] = dist[x][y] + 1;
            from[a][b] = here;
            queue[tail++] = a * 100 + b;
        }
    }
    int length = dist[x2][y2];
    printf("%d\n", length - 1);
    for (int i = 0, at = x2 * 100 + y2; i < length; i++, at = from[at / 100][at % 100]) path[i] = at;
    for (int i = length - 1; i >= 0; i--) printf("%d %d\n", path[i] / 100, path[i] % 100);
}
