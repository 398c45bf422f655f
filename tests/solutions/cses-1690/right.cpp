#include <bits/stdc++.h>
int ways[1 << 20][20], flights[20][20];

int main() {
  int n, m, a, b;
  scanf("%d %d", &n, &m);
  while (m--) scanf("%d %d", &a, &b), flights[a - 1][b - 1] += 1;
  ways[1][0] = 1;
  for (int seen = 1; seen < 1 << (n - 1); seen += 2)
    for (a = 0; a < n; a++)
      for (b = 0; ways[seen][a] && b < n; b++)
        if (!(seen >> b & 1)) {
          int& to = ways[seen | 1 << b][b];
          to = (to + 1LL * ways[seen][a] * flights[a][b]) % 1000000007;
        }
  printf("%d\n", ways[(1 << n) - 1][n - 1]);
}
