# Doxygen before 1.9.8 cannot follow a link to a heading, so such a link goes to its page.
s/\[([^]]*)\]\(#[^)]*\)/\1/g
s/(\]\([^):]*\.md)#[^)]*\)/\1)/g
# It copies a picture only if it finds the bare name on its image path.
s,\]\((docs/)?images/,](,g
# It shows the markup as text where code is in a heading, or is all of a link or of a bold phrase.
/^#+ /s/`//g
s/\[`([^`]*)`\]\(/[\1](/g
s/\*\*(`[^`]*`)\*\*/\1/g
# A source file has a page, from inputs.sh. Anything else in the repository is named by its path.
s,\]\((\.\./)?((examples|tests)/[^)]*\.(c|h|cpp|py|lua))\),](@ref \2),g
s,\[([^]]*)\]\((\.\./)?((examples|tests|lib|include|\.ci)/[^)]*)\),\1 (`\3`),g
# It takes an apostrophe for the end of a code span, unless the span's backticks are doubled.
s/(^| )`([^` ][^`]*'[^`]*)`/\1``\2``/g
