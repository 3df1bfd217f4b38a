# Doxygen before 1.9.8 cannot follow a link to a heading, so such a link goes to its page.
s/\[\([^]]*\)\](#[^)]*)/\1/g
s/\(\]([^):]*\.md\)#[^)]*)/\1)/g
# It copies a picture only if it finds the bare name on its image path.
s/\](\(docs\/\)\{0,1\}images\//](/g
