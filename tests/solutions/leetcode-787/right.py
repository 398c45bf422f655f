class Solution:
    def findCheapestPrice(self, n, flights, src, dst, k):
        least = {src: 0}
        for _ in range(k + 1):
            before = dict(least)
            for tail, head, price in flights:
                if tail in before and before[tail] + price < least.get(head, 10**9):
                    least[head] = before[tail] + price
        return least.get(dst, -1)
