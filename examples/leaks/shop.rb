# A leak in Ruby: ruby shop.rb [ORDERS]
# Quotes die at once, receipts fill a cache that then stays level, and orders are never let go.
Quote = Struct.new(:item, :count, :price)
Receipt = Struct.new(:item, :count, :price)
Order = Struct.new(:item, :count, :price)

RECEIPTS = Array.new(5000)
ORDERS = []

def serve(customer)
  price = [1, 2].map { |count| Quote.new(customer, count, 10).price }.min
  RECEIPTS[customer % RECEIPTS.size] = Receipt.new(customer, 2, price)
  ORDERS << Order.new(customer, 2, price)
end

Integer(ARGV.fetch(0, 1_000_000)).times { |customer| serve(customer) }
