# Keeps a catalogue while it prices one basket after another, so Nix collects often. Nix starts
# with a heap large enough never to collect, unless it is given a size:
#   GC_INITIAL_HEAP_SIZE=1M nix-instantiate --eval --store dummy:// churn.nix
let
  inherit (builtins) attrValues deepSeq foldl' genList length listToAttrs;

  shelf = size: base:
    listToAttrs (genList (n: { name = "item-${toString n}"; value = base + n; }) size);
  total = items: foldl' (sum: price: sum + price) 0 (attrValues items);

  catalogue = shelf 20000 0;
  baskets = foldl' (sum: n: sum + total (shelf 500 n)) 0 (genList (n: n) 2000);
in
deepSeq catalogue (baskets + total catalogue)
