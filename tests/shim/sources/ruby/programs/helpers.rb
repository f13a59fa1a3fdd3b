# What the tests' Ruby scripts share.

# Makes garbage around a live set that is large enough to be marked in slices.
def churn(rounds = 300)
  kept = Array.new(100)
  rounds.times { |round| kept[round % kept.size] = Array.new(1000) { [round] } }
end

def counts = GC.stat.values_at(:major_gc_count, :minor_gc_count)

# Prints how many collections there have been, and allows no more.
def print_counts(since = [0, 0])
  GC.disable
  major, minor = counts
  $stdout.syswrite("#{major - since[0]} major, #{minor - since[1]} minor\n")
end

# Leaves a major collection that has only just begun to mark. A block runs just before it starts.
# Ruby spreads the marking over its free slots, so with few of them one allocation would end it.
def begin_marking
  $kept = Array.new(300_000) { [] }.select.with_index { |_, i| i % 3 > 0 }
  GC.start
  yield if block_given?
  GC.start(immediate_mark: false, immediate_sweep: false)
  abort "the marking is over" unless GC.latest_gc_info(:state) == :marking
end

def ruby_library = File.read("/proc/self/maps")[%r{/\S*libruby[^/\s]*$}]

# Leaves garbage for Ruby to sweep as it allocates. Left to itself, 4.0 mostly sweeps all at once.
def sweep_lazily
  GC.disable
  Array.new(300_000) { [] }.clear
  GC.enable
  GC.start(immediate_sweep: false)
  abort "the sweeping is over" unless GC.latest_gc_info(:state) == :sweeping
  100_000.times { [] }
end
