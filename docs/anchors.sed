# Doxygen before 1.9.8 cannot follow a link to a heading, so such a link goes to its page.
s/\[\([^]]*\)\](#[^)]*)/\1/g
s/\(\]([^):]*\.md\)#[^)]*)/\1)/g
