# Keeps a tenth of its strings, and prints libgc's own count of collections.
kept = [] of String
200_000.times do |number|
  order = "order #{number}" * 4
  kept << order if number % 10 == 0
end
3.times { GC.collect }
puts LibGC.gc_no
