"""A leak in Python: python3 shop.py [ORDERS]
Quotes die at once, receipts fill a cache that then stays level, and orders are never let go."""
import sys


class Sale:
    def __init__(self, item: int, count: int, price: int) -> None:
        self.item, self.count, self.price = item, count, price


class Quote(Sale):
    pass


class Receipt(Sale):
    pass


class Order(Sale):
    pass


receipts: dict[int, Receipt] = {}
orders: list[Order] = []


def serve(customer: int) -> None:
    price = min(Quote(customer, count, 10).price for count in (1, 2))
    receipts[customer % 5000] = Receipt(customer, 2, price)
    orders.append(Order(customer, 2, price))


for number in range(int(sys.argv[1]) if len(sys.argv) > 1 else 1_000_000):
    serve(number)
