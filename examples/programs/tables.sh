#!/bin/sh
# Prints a page of many tables, which makes w3m collect often as it lays them out.
# Run: sh tables.sh >tables.html && w3m -dump tables.html
awk -v tables="${1:-400}" 'BEGIN {
    print "<html><head><title>Stock</title></head><body>"
    for (table = 1; table <= tables; table++) {
        printf "<h2>Shelf %d</h2>\n<table border=\"1\">\n", table
        for (row = 1; row <= 25; row++) {
            printf "<tr><th>item %d</th>", row
            for (column = 1; column <= 5; column++)
                printf "<td><b>%d</b> in stock</td>", table * row % (97 + column)
            print "</tr>"
        }
        print "</table>"
    }
    print "</body></html>"
}'
