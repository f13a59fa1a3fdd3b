"""Keeps a book of orders and replaces them over and over. Each line of an order points back at it,
so only Python's collector can free them. Run: python3 churn.py [ORDERS]"""
import sys

BOOK_SIZE = 5000


class Line:
    def __init__(self, order, quantity):
        self.order = order
        self.quantity = quantity
        self.notes = []


class Order:
    def __init__(self, number):
        self.lines = [Line(self, quantity) for quantity in range(10 + number % 10)]


def main(orders):
    book = {}
    for number in range(orders):
        book[number % BOOK_SIZE] = Order(number)
    print(sum(line.quantity for order in book.values() for line in order.lines))


main(int(sys.argv[1]) if len(sys.argv) > 1 else 100000)
