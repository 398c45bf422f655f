#include <algorithm>
#include <cstdio>
using namespace std;
const long long NONE = 1e18;
long long far[501][501];

int main() {
  int n, m, q, a, b;
  scanf("%d %d %d", &n, &m, &q);
  for (a = 1; a <= n; a++)
    for (b = 1; b <= n; b++) far[a][b] = a == b ? 0 : NONE;
  for (long long c; m--;) {
    scanf("%d %d %lld", &a, &b, &c);
    far[a][b] = far[b][a] = min(c, far[a][b]);
  }
  for (int via = 1; via <= n; via++)
    for (a = 1; a <= n; a++)
      for (b = 1; b <= n; b++) far[a][b] = min(far[a][b], far[a][via] + far[via][b]);
  while (q--) scanf("%d %d", &a, &b), printf("%lld\n", far[a][b] == NONE ? -1 : far[a][b]);
}
