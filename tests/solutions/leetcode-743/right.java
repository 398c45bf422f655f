class Solution {
    public int networkDelayTime(int[][] times, int n, int k) {
        int[] far = new int[n + 1];
        Arrays.fill(far, 1, n + 1, 1_000_000);
        far[k] = 0;
        for (int round = 1; round < n; round++)
            for (int[] edge : times) far[edge[1]] = Math.min(far[edge[1]], far[edge[0]] + edge[2]);
        int most = Arrays.stream(far).max().getAsInt();
        return most == 1_000_000 ? -1 : most;
    }
}
