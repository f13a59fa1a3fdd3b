# A leak in Crystal: crystal build shop.cr && ./shop [ORDERS [QUOTES-FOR-EACH]]
# Quotes die at once, receipts fill a cache that then stays level, and orders are never let go.
# libgc gives each of the three 256 bytes.
abstract class Paper
  @lines = StaticArray(Int64, 28).new(0)

  def initialize(@customer : Int32, @note : String)
  end
end

class Quote < Paper
end

class Receipt < Paper
end

class Order < Paper
end

module Shop
  @@latest_quote : Quote?
  @@receipts = Array(Receipt?).new(20_000, nil)
  @@orders = [] of Order

  @[NoInline]
  def self.new_quote(customer)
    @@latest_quote = Quote.new(customer, "asked")
  end

  @[NoInline]
  def self.new_receipt(customer)
    @@receipts[customer % @@receipts.size] = Receipt.new(customer, "paid")
  end

  @[NoInline]
  def self.new_order(customer)
    @@orders << Order.new(customer, "open")
  end
end

quotes = (ARGV[1]? || "2").to_i
(ARGV[0]? || "200000").to_i.times do |customer|
  quotes.times { Shop.new_quote(customer) }
  Shop.new_receipt(customer)
  Shop.new_order(customer)
end
GC.collect
