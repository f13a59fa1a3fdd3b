#!/bin/sh
# usage: embed.sh PAGE
# Prints PAGE as a C array, with each line "@include NAME" replaced by the file NAME beside it.
set -eu
folder=$(dirname "$1")

echo 'static const unsigned char page_template[] = {'
while IFS= read -r line; do
    case $line in
    '@include '*) cat "$folder/${line#@include }" ;;
    *) printf '%s\n' "$line" ;;
    esac
done <"$1" | od -A n -v -t u1 | sed 's/[0-9][0-9]*/&,/g'
echo '0};'
