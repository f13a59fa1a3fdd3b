# shaped.rb COUNT...: for each number, keeps that many objects and makes garbage.
#
# Ruby collects fully only when its old objects have doubled, so this asks now and then.
orders = []
ARGV.each.with_index(1) do |word, done|
  wanted = Integer(word)
  orders.pop while orders.size > wanted
  orders << Object.new while orders.size < wanted
  5000.times { [] }
  GC.start if (done % (ARGV.size / 9)).zero?
end
