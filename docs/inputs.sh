#!/bin/sh
# Prints the part of Doxygen's configuration that follows from the Markdown, so that the README's
# table alone orders the pages. It also writes a page for each source file that the manual links to.
# Usage: inputs.sh ROOT SOURCES.dox
set -eu
cd "$1"
sed -n '/^## Manual/,$p' README.md | grep -o 'docs/[a-z0-9.-]*\.md' | while read -r page; do
    printf 'INPUT += "%s/%s"\n' "$1" "$page"
done
printf 'INPUT += "%s/include/tasline" "%s"\n' "$1" "$2"
grep -ohE '\]\((\.\./)?(examples|tests)/[^)]*\.(c|h|cpp|py|lua)\)' README.md docs/*.md |
    sed -E 's,^\]\((\.\./)?(.*)\)$,/** @example \2 */,' | sort -u >"$2"
