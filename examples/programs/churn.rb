# Keeps a book of orders and replaces them over and over. Run: ruby churn.rb [ORDERS]
BOOK_SIZE = 5000

Line = Struct.new(:order, :quantity, :notes)

class Order
  attr_reader :lines

  def initialize(number)
    @lines = Array.new(10 + number % 10) { |quantity| Line.new(self, quantity, []) }
  end
end

book = {}
Integer(ARGV.fetch(0, 200_000)).times { |number| book[number % BOOK_SIZE] = Order.new(number) }
puts book.each_value.sum { |order| order.lines.sum(&:quantity) }
